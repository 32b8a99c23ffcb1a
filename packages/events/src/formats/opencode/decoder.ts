import { asNumber, asObject, asString, isObject, type JsonObject, withoutBlanks } from '../../json.js';
import { billingOf } from '../../updates/billing.js';
import type { Decoder } from '../../updates/decoder.js';
import { compactionNotice } from '../../updates/notices.js';
import type { ModeUpdate, Update } from '../../updates/update.js';
import { countTokens } from '../../usage.js';
import { asTime } from '../entry-time.js';
import { type Ending, failureOf, LoggedTurn } from '../logged-turn.js';
import { asSubagents } from '../subagent-changes.js';
import { isAbort, MODEL_ERRORS } from './endings.js';
import {
  conversationIn,
  isPrintedEntry,
  type Message,
  messagesIn,
  modelOf,
  promptIn,
  readOpencodeTokens,
  timeIn,
} from './entries.js';
import { PartReader } from './parts.js';

type Change = Exclude<Update, ModeUpdate>;

/** The reasons with which a model call ends and its turn goes on. */
const GOES_ON: readonly unknown[] = ['tool-calls', 'unknown', undefined];

/** Decodes what opencode stores, exports or prints. A subagent's conversation goes after the call that launched it. */
export class OpencodeDecoder implements Decoder {
  readonly #turn = new LoggedTurn();
  readonly #parts = new PartReader();
  readonly #conversations = new Map<unknown, JsonObject>();
  /** The conversations that have come to what was undone. opencode deletes that only at the next prompt. */
  readonly #undone = new Set<unknown>();
  /** The ids of what has been given, since a message may be read again. */
  readonly #given = new Set<string>();

  decode(entry: JsonObject): readonly Update[] {
    if (isPrintedEntry(entry)) return withTime(this.#readPrinted(entry), asTime(entry.timestamp));
    const conversation = conversationIn(entry);
    if (conversation !== null) this.#conversations.set(conversation.id, conversation);
    if (conversation !== null) this.#undone.delete(conversation.id);
    return messagesIn(entry).flatMap((message) => this.#readMessage(message));
  }

  #readPrinted({ part: given, error, sessionID, timestamp }: JsonObject): Change[] {
    const part = asObject(given);
    const id = asString(part.messageID) ?? `${asString(sessionID)}:${asNumber(timestamp)}`;
    this.#turn.advance(id);
    if (isObject(error)) return this.#turn.end(endingOf(error));
    if (part.type !== 'step-finish') return this.#parts.read(part, true);
    const usage = this.#readUsage(id, part);
    return GOES_ON.includes(part.reason) ? usage : [...usage, ...this.#turn.end({ status: 'completed' })];
  }

  #readMessage(message: Message): Update[] {
    const { info } = message;
    const { parentID, revert } = this.#conversations.get(info.sessionID) ?? {};
    const [id, isMain] = [asString(info.id) ?? '', typeof parentID !== 'string'];
    if (id === asObject(revert).messageID) this.#undone.add(info.sessionID);
    const isShown = !this.#undone.has(info.sessionID);
    const isFinal = timeIn(info, 'completed') !== null || isObject(info.error);
    const changes = isShown ? this.#readContent(id, message, isMain, isFinal) : [];
    if (info.role === 'assistant' && isFinal && this.#isNew(`${id}:end`)) {
      changes.push(...this.#readUsage(id, info));
      if (isShown && isMain) changes.push(...this.#readEnd(message));
    }
    const own = isMain ? changes : asSubagents(changes, this.#parts.launchers.get(info.sessionID));
    return withTime(own, timeIn(info, 'created'));
  }

  #readContent(id: string, message: Message, isMain: boolean, isFinal: boolean): Change[] {
    const { info, parts } = message;
    if (info.role === 'user') return this.#readPrompt(id, message, isMain);
    if (info.summary === true) {
      if (!isFinal || isObject(info.error) || !this.#isNew(id)) return [];
      return [
        compactionNotice(id),
        ...contextOf(
          `${id}:summary`,
          parts.filter(({ type }) => type === 'text'),
        ),
      ];
    }
    if (isMain && !this.#given.has(`${id}:end`)) this.#turn.advance(id);
    return parts.flatMap((part) => this.#parts.read(part, isFinal));
  }

  #readPrompt(id: string, message: Message, isMain: boolean): Change[] {
    if (message.parts.length === 0 || !this.#isNew(id)) return [];
    const context = contextOf(
      `${id}:context`,
      message.parts.filter(({ synthetic }) => synthetic === true),
    );
    const prompt = promptIn(message);
    if (prompt === null) return context;
    const images = withoutBlanks({ imageCount: prompt.imageCount || null });
    return [...(isMain ? this.#turn.begin(id) : []), { type: 'prompt', id, text: prompt.text, ...images }, ...context];
  }

  #readUsage(id: string, record: JsonObject): Change[] {
    const tokens = readOpencodeTokens(record.tokens);
    if (countTokens([tokens]) === 0) return [];
    this.#turn.count(tokens);
    const model = withoutBlanks({ model: modelOf(record) });
    return [{ ...billingOf(tokens), ...model, type: 'usage', id: `${id}:usage`, status: 'finished' }];
  }

  #readEnd({ info, parts }: Message): Change[] {
    if (isObject(info.error)) return this.#turn.end(endingOf(info.error));
    const goesOn = info.summary === true || GOES_ON.includes(info.finish) || parts.some(({ type }) => type === 'tool');
    return goesOn ? [] : this.#turn.end({ status: 'completed' });
  }

  #isNew(id: string): boolean {
    return this.#given.size < this.#given.add(id).size;
  }
}

function endingOf(error: JsonObject): Ending {
  if (isAbort(error)) return { status: 'interrupted' };
  const { message, statusCode, responseBody } = asObject(error.data);
  const [name, said] = [asString(error.name), asString(message)];
  const text = [name, said, asString(responseBody)].join(' ');
  return failureOf(said ?? name ?? 'The turn failed.', asNumber(statusCode), MODEL_ERRORS.includes(name), text);
}

function contextOf(id: string, parts: readonly JsonObject[]): Change[] {
  const text = parts.flatMap((part) => asString(part.text) || []).join('\n');
  return text === '' ? [] : [{ type: 'notice', id, kind: 'context', text }];
}

function withTime(changes: readonly Change[], time: number | null): Update[] {
  return changes.map((change) => ({ ...change, ...withoutBlanks({ time }) }));
}
