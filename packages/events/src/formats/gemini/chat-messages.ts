import { asObject, asObjects, asString, type JsonObject, withoutBlanks } from '../../json.js';
import { compactionNotice } from '../../updates/notices.js';
import type { ModeUpdate, Update } from '../../updates/update.js';
import { addUsage, NO_USAGE } from '../../usage.js';
import { timeOf } from '../entry-time.js';
import { asSubagents } from '../subagent-changes.js';
import { readMessageTokens, textOf } from './chat-entries.js';
import { SUMMARY_TYPE } from './compactions.js';
import { withoutInstructions } from './instructions.js';
import { commandEndingOf, finishedDetailOf, readGeminiCall, statusOf } from './tools.js';

type Change = Exclude<Update, ModeUpdate>;

const GENERATED =
  /^(<(session_context|state_snapshot|scratchpad|hook_context)>|System: (Please continue\.|Potential loop detected\.)|\[Function Response: |Here is (a summary of changes in )?the user's editor context)/;

/** What it stores in the model's role, to follow a call whose turn was interrupted. */
const STAND_IN_REPLY = '[The previous response was interrupted before it completed.]';

/** Turns a chat's messages into updates. A message is written again as it grows, and only what is new is given. */
export class ChatMessageReader {
  /** The ids of the text, the to-do lists and the finished calls that have been given. */
  readonly #given = new Set<string>();
  /** The calls that have been given with no result, each with the session of its chat. */
  readonly #pending = new Map<string, unknown>();
  /** By a subagent's session, the call that launched it. */
  readonly #launchers = new Map<unknown, string>();

  /** The updates for a message of the chat with this header. */
  read(message: JsonObject, header: JsonObject): Update[] {
    const id = asString(message.id) ?? '';
    if (message.type === 'gemini') return this.#stamp(this.#readReply(id, message, header.sessionId), message, header);
    if (message.type === SUMMARY_TYPE) return this.#stamp(this.#readSummary(id, message), message, header);
    const changes = this.#once(id, readOther(id, message));
    const left = changes[0]?.type === 'prompt' ? this.#cutShort(header.sessionId) : [];
    return this.#stamp([...this.#readResults(message), ...left, ...changes], message, header);
  }

  /** The update for a reply's tokens, unless it has been given. */
  readUsage(message: JsonObject, header: JsonObject): Update[] {
    if (message.type !== 'gemini' || !message.tokens) return [];
    const id = `${asString(message.id)}:usage`;
    const usage = addUsage(NO_USAGE, readMessageTokens(message.tokens));
    const model = withoutBlanks({ model: asString(message.model) });
    return this.#stamp(this.#once(id, [{ type: 'usage', id, status: 'finished', usage, ...model }]), message, header);
  }

  #readSummary(id: string, { content }: JsonObject): Change[] {
    const summary: Change = { type: 'notice', id, kind: 'context', text: textOf(content) };
    return this.#once(`${id}:compaction`, [compactionNotice(`${id}:compaction`), summary]);
  }

  #readReply(id: string, { thoughts, content, toolCalls }: JsonObject, sessionId: unknown): Change[] {
    const thinking = asObjects(thoughts).map(({ subject, description }) => {
      return [asString(subject) && `**${subject}**`, asString(description)].filter(Boolean).join('\n');
    });
    const block = (type: 'text' | 'thinking', text: string): Change[] =>
      text === '' ? [] : this.#once(`${id}:${type}`, [{ type, id: `${id}:${type}`, text, isDone: true }]);
    return [
      ...block('thinking', thinking.join('\n\n')),
      ...block('text', textOf(content) === STAND_IN_REPLY ? '' : textOf(content)),
      ...asObjects(toolCalls).flatMap((call, index) =>
        this.#readCall(asString(call.id) ?? `${id}:${index}`, call, sessionId),
      ),
    ];
  }

  #readCall(
    id: string,
    { name, args, status: word, result, resultDisplay, agentId }: JsonObject,
    sessionId: unknown,
  ): Change[] {
    if (this.#given.has(id)) return [];
    if (typeof agentId === 'string') this.#launchers.set(agentId, id);
    const [call, ...plans] = readGeminiCall(id, asString(name) ?? '', asObject(args));
    const output = outputOf(result) || (asString(resultDisplay) ?? '');
    const status = statusOf(word, output);
    if (status === 'pending') {
      this.#pending.set(id, sessionId);
      return [call];
    }
    this.#pending.delete(id);
    this.#given.add(id);
    const { detail } = call;
    if (status !== 'succeeded' || detail === undefined) return [{ ...call, status, output }];
    if (detail.type !== 'command') {
      return [{ ...call, status, output, detail: finishedDetailOf(detail, resultDisplay) }, ...plans];
    }
    const { exitCode, ...ending } = commandEndingOf(output, resultDisplay);
    return [{ ...call, ...ending, output, detail: { ...detail, exitCode } }];
  }

  /** Under ACP, a call that never ran keeps its first status. Only the message that answers the model has its error. */
  #readResults({ content }: JsonObject): Change[] {
    return asObjects(content).flatMap((part) => {
      const { id, response } = asObject(part.functionResponse);
      if (typeof id !== 'string' || !('error' in asObject(response)) || !this.#pending.delete(id)) return [];
      const output = outputOf(part);
      return [{ type: 'tool_call', id, status: statusOf('error', output), output }];
    });
  }

  /** Ends the calls of a chat that have no result by its next prompt. */
  #cutShort(sessionId: unknown): Change[] {
    const ids = [...this.#pending].filter(([, owner]) => owner === sessionId).map(([id]) => id);
    for (const id of ids) this.#pending.delete(id);
    return ids.map((id) => ({ type: 'tool_call', id, status: 'interrupted' }));
  }

  #once(id: string, changes: Change[]): Change[] {
    return this.#given.size < this.#given.add(id).size ? changes : [];
  }

  #stamp(changes: Change[], message: JsonObject, { kind, sessionId }: JsonObject): Update[] {
    const time = withoutBlanks({ time: timeOf(message) });
    const own = kind === 'subagent' ? asSubagents(changes, this.#launchers.get(sessionId)) : changes;
    return own.map((change) => ({ ...change, ...time }));
  }
}

/** A message in the user's role is a prompt, generated context, or the results that the calls hold as well. */
function readOther(id: string, { type, content, displayContent }: JsonObject): Change[] {
  const text = withoutInstructions(textOf(displayContent ?? content));
  const parts = asObjects(content);
  if (type === 'info' || type === 'warning' || type === 'error')
    return text ? [{ type: 'notice', id, kind: type, text }] : [];
  if (type !== 'user' || parts.some((part) => 'functionResponse' in part)) return [];
  if (GENERATED.test(text)) return [{ type: 'notice', id, kind: 'context', text }];
  const imageCount = parts.filter(({ inlineData }) =>
    asString(asObject(inlineData).mimeType)?.startsWith('image/'),
  ).length;
  return text === '' && imageCount === 0 ? [] : [{ type: 'prompt', id, text, ...(imageCount > 0 && { imageCount }) }];
}

function outputOf(result: unknown): string {
  const responses = asObjects([result].flat()).map(({ functionResponse }) =>
    asObject(asObject(functionResponse).response),
  );
  const text = responses.flatMap(({ output, error }) => asString(output) ?? asString(error) ?? []).join('\n');
  return text.replace(/^<untrusted_context>\n([\s\S]*)\n<\/untrusted_context>$/, '$1');
}
