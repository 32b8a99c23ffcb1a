import { asObject, asString, isObject, type JsonObject, withoutBlanks } from '../../json.js';
import type { Decoder } from '../../updates/decoder.js';
import type { ModeUpdate, Update } from '../../updates/update.js';
import { addUsage, type CallTokens, hasReadableCounts, NO_USAGE, readAmount } from '../../usage.js';
import { timeOf } from '../entry-time.js';
import { MESSAGE_COUNTS, readMessageTokens } from './chat-entries.js';
import { readGeminiCall, statusOf } from './tools.js';

type Change = Exclude<Update, ModeUpdate>;

/** Whether an entry is from Gemini CLI's `-o stream-json`, or is its whole `-o json`. */
export function isGeminiOutputEntry(entry: JsonObject): boolean {
  const { type } = entry;
  if (type === 'tool_use' || type === 'tool_result') return 'tool_id' in entry;
  if (type === 'init') return 'session_id' in entry && 'model' in entry;
  if (type === 'message') return typeof entry.content === 'string' && 'role' in entry && 'timestamp' in entry;
  return type === 'result' ? isObject(entry.stats) : type === undefined && isObject(asObject(entry.stats).models);
}

/** One model's part of a result's `stats`. */
interface ModelStats {
  readonly model: string | null;
  readonly tokens: CallTokens;
  /** Whether all its counts could be read. */
  readonly isWhole: boolean;
}

/** The tokens in a result's `stats`, by model. Older versions give one sum, for the model that `init` named. */
export function readStats(stats: unknown, initModel: string | null): ModelStats[] {
  const models: [string | null, unknown][] = Object.entries(asObject(asObject(stats).models));
  return (models.length === 0 ? [[initModel, stats] as const] : models).map(([model, figures]) => {
    const counts = messageCountsOf(asObject(figures));
    return { model, tokens: readMessageTokens(counts), isWhole: hasReadableCounts(counts, MESSAGE_COUNTS) };
  });
}

/** Decodes what Gemini CLI prints when it runs one prompt. */
export class GeminiOutputDecoder implements Decoder {
  #sessionId: string | null = null;
  #entries = 0;
  /** The reply that is coming in pieces. */
  #textId: string | null = null;
  #promptId: string | null = null;

  decode(entry: JsonObject): readonly Update[] {
    this.#sessionId = asString(entry.session_id) ?? this.#sessionId;
    const id = `${this.#sessionId}:${++this.#entries}`;
    const isReply = entry.type === 'message' && entry.role !== 'user';
    const changes = isReply ? [] : this.end();
    if (isReply) this.#textId ??= id;
    changes.push(...this.#decode(entry, this.#textId ?? id));
    return changes.map((change) => ({ ...change, ...withoutBlanks({ time: timeOf(entry) }) }));
  }

  end(): Change[] {
    const id = this.#textId;
    this.#textId = null;
    return id === null ? [] : [{ type: 'text', id, text: '', isDone: true }];
  }

  #decode(entry: JsonObject, id: string): Change[] {
    const callId = asString(entry.tool_id) ?? id;
    const problem = asString(asObject(entry.error).message);
    switch (entry.type) {
      case 'init':
        this.#promptId = null;
        return [];
      case 'message':
        if (entry.role === 'user') this.#promptId = id;
        return [{ type: entry.role === 'user' ? 'prompt' : 'text', id, text: asString(entry.content) ?? '' }];
      case 'tool_use':
        return readGeminiCall(callId, asString(entry.tool_name) ?? '', asObject(entry.parameters));
      case 'tool_result': {
        const output = problem ?? asString(entry.output) ?? '';
        return [{ type: 'tool_call', id: callId, status: statusOf(entry.status, output), output }];
      }
      case 'error': {
        const kind = entry.severity === 'warning' ? 'warning' : 'error';
        return [{ type: 'notice', id, kind, text: asString(entry.message) ?? '' }];
      }
      default: {
        if (!isObject(entry.stats) && entry.type !== 'result') return [];
        const promptId = this.#promptId;
        this.#promptId = null;
        return readEnd(entry, id, promptId, problem);
      }
    }
  }
}

function readEnd(
  { response, status, stats }: JsonObject,
  id: string,
  promptId: string | null,
  problem: string | null,
): Change[] {
  const usage = readStats(stats, null).reduce((sum, { tokens }) => addUsage(sum, tokens), NO_USAGE);
  const reply: Change[] =
    typeof response === 'string' ? [{ type: 'text', id: `${id}:text`, text: response, isDone: true }] : [];
  const end = { type: 'turn_end', id, ...withoutBlanks({ promptId }), usage } as const;
  if (status !== 'error' && problem === null) return [...reply, { ...end, status: 'completed' }];
  const error = { code: 'turn_failed', message: problem ?? 'The turn failed.', reason: 'error' } as const;
  return [...reply, { ...end, status: 'failed', error }];
}

/** A stream's `output_tokens` leaves out thoughts. They, with the few tokens of tools, are what is left of the total. */
function messageCountsOf({ tokens, total_tokens, input_tokens, output_tokens, cached }: JsonObject): JsonObject {
  if (isObject(tokens)) return { ...tokens, input: tokens.prompt, output: tokens.candidates };
  const [total = 0, input = 0, output = 0] = [total_tokens, input_tokens, output_tokens].map((n) => readAmount(n) ?? 0);
  return { input: input_tokens, output: output_tokens, cached, thoughts: Math.max(0, total - input - output) };
}
