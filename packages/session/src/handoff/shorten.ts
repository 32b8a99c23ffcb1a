import type { HistoryMessage } from '../adapter/history-message.js';

/** About 90,000 tokens of code, which leaves room to work in a context of 128,000. */
export const MAX_HISTORY_BYTES = 300_000;

/** What a message takes beside its text: its role, its id, or the words that introduce its quotation. */
const FRAME_BYTES = 60;
const NO_OUTPUT = '[The output is left out, to save room.]';
const NO_START: HistoryMessage = { role: 'user', text: '[The start of the conversation is left out.]' };

/** A history that a model can take. */
export interface Shortened {
  readonly messages: readonly HistoryMessage[];
  /** What was left out, in words for a person; `null` if nothing was. */
  readonly notice: string | null;
}

/** Leaves out the oldest tool output, then the oldest tool calls, then the oldest text, until the rest fits. */
export function shorten(whole: readonly HistoryMessage[]): Shortened {
  const kept: (HistoryMessage | null)[] = [...whole];
  let excess = whole.reduce((sum, message) => sum + sizeOf(message), -MAX_HISTORY_BYTES);
  const cutOldest = (cut: (message: HistoryMessage) => HistoryMessage | null): void => {
    for (const [index, message] of kept.entries()) {
      if (excess <= 0 || message === null) continue;
      const shorter = cut(message);
      const saved = sizeOf(message) - sizeOf(shorter);
      if (saved > 0) [kept[index], excess] = [shorter, excess - saved];
    }
  };
  // An output that could never fit must not cost the older ones their place.
  cutOldest((message) => (sizeOf(message) > MAX_HISTORY_BYTES ? withoutOutput(message) : message));
  cutOldest(withoutOutput);
  cutOldest((message) => (message.role === 'tool' ? null : message));
  cutOldest((message) => withoutStart(message, excess));

  const messages = kept.filter((message) => message !== null);
  const changed = whole.filter((message, index) => kept[index] !== message);
  const outputs = changed.filter(({ role }) => role === 'tool').length;
  const losses = { 'Tool results': outputs, 'Prompts and replies': changed.length - outputs };
  const counts = Object.entries(losses).flatMap(([what, count]) => (count > 0 ? `${what} left out: ${count}.` : []));
  return {
    // Model APIs want the user to speak first.
    messages: (messages[0]?.role ?? 'user') === 'user' ? messages : [NO_START, ...messages],
    notice: counts.length === 0 ? null : `The history is too long, so its oldest parts went. ${counts.join(' ')}`,
  };
}

function withoutOutput(message: HistoryMessage): HistoryMessage {
  return message.role === 'tool' ? { ...message, output: NO_OUTPUT } : message;
}

function withoutStart(message: HistoryMessage, bytes: number): HistoryMessage | null {
  const mark = '[…]';
  const rest = message.role === 'tool' ? '' : Buffer.from(message.text).toString('utf8', bytes + 2 * FRAME_BYTES);
  return rest === '' || message.role === 'tool' ? null : { ...message, text: mark + rest.replace(/^\uFFFD+/, '') };
}

function sizeOf(message: HistoryMessage | null): number {
  if (message === null) return 0;
  const text = message.role === 'tool' ? message.name + JSON.stringify(message.input) + message.output : message.text;
  return FRAME_BYTES + Buffer.byteLength(text);
}
