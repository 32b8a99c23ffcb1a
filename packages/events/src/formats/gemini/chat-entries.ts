import { asObject, asObjects, asString, isObject, type JsonObject } from '../../json.js';
import { type CallTokens, type CountNames, readAmount } from '../../usage.js';

/** The counts in a message's `tokens`. */
export const MESSAGE_COUNTS: CountNames = { required: ['input', 'output'], optional: ['cached', 'thoughts', 'tool'] };

/** Whether an entry is from a chat that Gemini CLI stores, as JSON Lines or as one document. */
export function isGeminiChatEntry(entry: JsonObject): boolean {
  if (isChatHeader(entry) || isObject(entry.$set) || isObject(entry.$patch) || '$rewindTo' in entry) return true;
  const isMessage = typeof entry.id === 'string' && 'content' in entry && !('message' in entry);
  return isMessage && (entry.type === 'gemini' || entry.type === 'user');
}

/** Whether an entry begins a chat. In the older form it holds all the messages too. */
export function isChatHeader({ sessionId, projectHash }: JsonObject): boolean {
  return typeof sessionId === 'string' && typeof projectHash === 'string';
}

/** The whole messages in an entry: itself, or those in a document or a `$set`. */
export function messagesIn(entry: JsonObject): JsonObject[] {
  return typeof entry.id === 'string' ? [entry] : asObjects(asObject(entry.$set).messages ?? entry.messages);
}

/** The words of a message, which are a string or parts. Its thoughts and its tools' results are not among them. */
export function textOf(content: unknown): string {
  const parts = asObjects([content].flat()).filter(({ thought }) => !thought);
  return asString(content) ?? parts.map(({ text }) => asString(text) ?? '').join('');
}

/** Whether this is the message that Gemini CLI generates to begin a chat. */
export function isOpeningContext({ type, content }: JsonObject): boolean {
  return type === 'user' && textOf(content).startsWith('<session_context>');
}

/** The project's directory, if this is the message that begins a chat. */
export function projectIn(message: JsonObject): string | null {
  if (!isOpeningContext(message)) return null;
  return /\*\*Workspace Directories:\*\*\n +- (.+)/.exec(textOf(message.content))?.[1] ?? null;
}

/** Reads a message's `tokens`. The cached ones are inside `input`; `thoughts` and `tool` are in neither direction. */
export function readMessageTokens(tokens: unknown): CallTokens {
  const count = (name: string): number => readAmount(asObject(tokens)[name]) ?? 0;
  return {
    inputTokens: Math.max(0, count('input') - count('cached')) + count('tool'),
    outputTokens: count('output') + count('thoughts'),
    cacheReadTokens: count('cached'),
    cacheCreationTokens: 0,
    reasoningTokens: count('thoughts'),
  };
}
