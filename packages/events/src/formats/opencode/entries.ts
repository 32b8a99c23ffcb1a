import { asObject, asObjects, asString, isObject, type JsonObject } from '../../json.js';
import { type CallTokens, hasReadableCounts, readAmount } from '../../usage.js';
import { asTime } from '../entry-time.js';

/** A message with its parts. A reply is one model call. */
export interface Message {
  readonly info: JsonObject;
  readonly parts: readonly JsonObject[];
}

/**
 * Whether an entry is opencode's. What it stores comes as its export has it: `{ info }` for a conversation, and
 * `{ info, parts }` for a message. What `run` prints has one `part` to a line.
 */
export function isOpencodeEntry(entry: JsonObject): boolean {
  return isPrintedEntry(entry) || conversationIn(entry) !== null || messagesIn(entry).length > 0;
}

/** Whether an entry is from `opencode run --format json`. */
export function isPrintedEntry({ sessionID, part, error }: JsonObject): boolean {
  return typeof sessionID === 'string' && (isObject(part) || isObject(error));
}

/** The record of the conversation that an entry begins, if it does. */
export function conversationIn({ info }: JsonObject): JsonObject | null {
  return isObject(info) && asString(info.id)?.startsWith('ses_') === true ? info : null;
}

/** The stored messages in an entry: itself, or those of an export. */
export function messagesIn(entry: JsonObject): Message[] {
  return [entry, ...asObjects(entry.messages)].flatMap(({ info, parts }) =>
    isObject(info) && typeof info.sessionID === 'string' ? [{ info, parts: asObjects(parts) }] : [],
  );
}

/** One of the times in a record's `time`, in milliseconds since 1970. */
export function timeIn({ time }: JsonObject, name: string): number | null {
  return asTime(asObject(time)[name]);
}

/** A reply's model, under the name that it has live. */
export function modelOf({ providerID, modelID }: JsonObject): string | null {
  return typeof modelID === 'string' && typeof providerID === 'string' ? `${providerID}/${modelID}` : asString(modelID);
}

/** Reads a reply's `tokens`. None of its five counts is inside another. */
export function readOpencodeTokens(tokens: unknown): CallTokens {
  const { input, output, reasoning, cache } = asObject(tokens);
  const reasoningTokens = readAmount(reasoning) ?? 0;
  return {
    inputTokens: readAmount(input) ?? 0,
    outputTokens: (readAmount(output) ?? 0) + reasoningTokens,
    cacheReadTokens: readAmount(asObject(cache).read) ?? 0,
    cacheCreationTokens: readAmount(asObject(cache).write) ?? 0,
    reasoningTokens,
  };
}

/** Whether all the counts in a reply's `tokens` can be read. */
export function hasWholeTokens(tokens: unknown): boolean {
  const counts = { ...asObject(asObject(tokens).cache), ...asObject(tokens) };
  return hasReadableCounts(counts, { required: ['input', 'output'], optional: ['reasoning', 'read', 'write'] });
}

/** What a person wrote in a message, without what opencode added to it; `null` if nobody wrote it. */
export function promptIn({ info, parts }: Message): { text: string; imageCount: number } | null {
  const texts = parts.filter(({ type, synthetic, ignored }) => type === 'text' && !synthetic && !ignored);
  const imageCount = parts.filter(({ type, mime }) => type === 'file' && asString(mime)?.startsWith('image/')).length;
  if (info.role !== 'user' || texts.length + imageCount === 0) return null;
  return { text: texts.map(({ text }) => asString(text) ?? '').join('\n'), imageCount };
}
