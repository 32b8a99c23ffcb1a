import { asNumber, asObject, asObjects, asString, type JsonObject, withoutBlanks } from '../../json.js';
import { billingOf } from '../../updates/billing.js';
import type { Decoder } from '../../updates/decoder.js';
import { CLEARED, compactionNotice } from '../../updates/notices.js';
import type { ModeUpdate, Update } from '../../updates/update.js';
import { timeOf } from '../entry-time.js';
import { type LoggedCall, showCall } from '../logged-call.js';
import { failureOf, LoggedTurn } from '../logged-turn.js';
import { countsIn, isPrompt, readCopilotTokens } from './entries.js';
import { readCopilotCall, readCopilotResult } from './tools.js';

type Change = Exclude<Update, ModeUpdate>;

const IMAGE_NAME = /\.(png|jpe?g|gif|webp)$/i;

/** Decodes the events that Copilot CLI stores or prints. A reply is given whole, since its deltas are not stored. */
export class CopilotDecoder implements Decoder {
  readonly #turn = new LoggedTurn();
  /** The calls that have no result yet. */
  readonly #calls = new Map<unknown, LoggedCall>();
  /** By a subagent's id, the call that launched it. */
  readonly #launchers = new Map<unknown, string | null>();
  /** What is printed is stored under the same ids. */
  readonly #seen = new Set<string>();
  /** What last happened in the main conversation, where that decides how the turn ends. */
  #last: 'answer' | 'denial' | null = null;

  decode(entry: JsonObject): readonly Update[] {
    const id = asString(entry.id) ?? `entry-${this.#seen.size}`;
    if (entry.ephemeral === true || this.#seen.size === this.#seen.add(id).size) return [];
    const data = asObject(entry.data);
    if (entry.type === 'subagent.started') this.#launchers.set(entry.agentId, asString(data.toolCallId));
    const parentId = asString(data.parentToolCallId) ?? (entry.agentId ? this.#launchers.get(entry.agentId) : null);
    const isMain = parentId === null && !entry.agentId;
    const changes = [...this.#readUsage(entry, id), ...this.#readWork(entry.type, data, id)];
    if (isMain) changes.push(...this.#readTurn(entry, data, id));
    const origin = isMain ? {} : parentId ? { parentId } : { isFromSubagent: true };
    return changes.map((change) => ({ ...change, ...origin, ...withoutBlanks({ time: timeOf(entry) }) }));
  }

  #readUsage(entry: JsonObject, id: string): Change[] {
    const counts = countsIn(entry);
    if (counts === null) return [];
    const tokens = readCopilotTokens(counts);
    this.#turn.count(tokens);
    const model = withoutBlanks({ model: asString(counts.model) });
    return [{ ...billingOf(tokens), ...model, type: 'usage', id: `${id}:usage`, status: 'finished' }];
  }

  /** What a subagent does as the main agent does. */
  #readWork(type: unknown, data: JsonObject, id: string): Change[] {
    switch (type) {
      case 'assistant.message':
        return [
          ...blockOf('thinking', `${id}:thinking`, data.reasoningText),
          ...blockOf('text', id, data.content),
          ...asObjects(data.toolRequests).flatMap((call) => this.#start(call.toolCallId, call.name, call.arguments)),
        ];
      case 'tool.execution_start':
        return this.#start(data.toolCallId, data.toolName, data.arguments);
      case 'tool.execution_complete': {
        const call = this.#calls.get(data.toolCallId) ?? readCopilotCall(asString(data.toolCallId) ?? id, '', {});
        this.#calls.delete(call.id);
        return [readCopilotResult(call, data)];
      }
      default:
        return [];
    }
  }

  #start(id: unknown, name: unknown, input: unknown): Change[] {
    if (typeof id !== 'string' || this.#calls.has(id)) return [];
    const call = readCopilotCall(id, name, input);
    this.#calls.set(id, call);
    return [{ ...showCall(call), status: 'pending' }];
  }

  #readTurn(entry: JsonObject, data: JsonObject, id: string): Change[] {
    const text = asString(data.content ?? data.message) ?? '';
    switch (entry.type) {
      case 'user.message':
        return isPrompt(entry) ? this.#readPrompt(data, id, text) : [{ type: 'notice', id, kind: 'context', text }];
      case 'assistant.message':
        this.#turn.advance(id);
        this.#last = asObjects(data.toolRequests).length === 0 ? 'answer' : null;
        return [];
      case 'tool.execution_complete':
        if (asObject(data.error).code === 'rejected') this.#last = 'denial';
        return [];
      // This ends one model call, with its tools.
      case 'assistant.turn_end':
        return this.#last === 'answer' ? this.#turn.end({ status: 'completed' }) : [];
      // A denial ends the turn with the same event as an interrupt does.
      case 'abort':
        return this.#turn.end({ status: this.#last === 'denial' ? 'completed' : 'interrupted' });
      case 'session.error':
        if (!this.#turn.isOpen) return [{ type: 'notice', id, kind: 'error', text }];
        return this.#turn.end(failureOf(text, asNumber(data.statusCode), data.errorType === 'query'));
      case 'result':
        return this.#turn.end(
          entry.exitCode === 0 ? { status: 'completed' } : failureOf('The turn failed.', null, false),
        );
      case 'session.start':
      case 'session.resume':
      case 'session.shutdown':
        return this.#turn.end({ status: this.#last === 'answer' ? 'completed' : 'interrupted' });
      case 'session.compaction_complete':
        return data.success === false ? [] : [compactionNotice(id)];
      case 'session.context_cleared':
        return [{ type: 'notice', id, ...CLEARED }];
      case 'session.warning':
        return [{ type: 'notice', id, kind: 'warning', text }];
      case 'system.notification':
        return [{ type: 'notice', id, kind: 'context', text }];
      default:
        return [];
    }
  }

  #readPrompt({ attachments, delivery }: JsonObject, id: string, text: string): Change[] {
    const images = asObjects(attachments).filter(
      ({ mimeType, path }) => asString(mimeType)?.startsWith('image/') ?? IMAGE_NAME.test(asString(path) ?? ''),
    );
    const prompt = { type: 'prompt', id, text, ...(images.length > 0 && { imageCount: images.length }) } as const;
    if (delivery === 'steering' && this.#turn.isOpen) return [{ ...prompt, isSteered: true }];
    const answered = this.#last === 'answer' ? this.#turn.end({ status: 'completed' }) : [];
    this.#last = null;
    return [...answered, ...this.#turn.begin(id), prompt];
  }
}

function blockOf(type: 'text' | 'thinking', id: string, text: unknown): Change[] {
  return typeof text === 'string' && text !== '' ? [{ type, id, text, isDone: true }] : [];
}
