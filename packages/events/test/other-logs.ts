import { ConversationView, readLog, readUpdates } from '../src/index.js';
import { jsonl } from './support.js';

export const logOf = (...entries) => readLog(jsonl(entries));

export async function itemsOf(entries, options = {}) {
  const view = new ConversationView();
  for await (const update of readUpdates(logOf(...entries), options)) view.apply(update);
  return view.items;
}

/** Each item in a few words. */
export async function linesOf(entries, options = {}) {
  const describe = (item) => [item.type, item.name, item.status, item.text, item.parentId && `in ${item.parentId}`];
  return (await itemsOf(entries, options)).map((item) => describe(item).filter(Boolean).join(' '));
}

/** Entries of a Codex rollout. */
export const rollout = {
  entry: (type, payload, fields = {}) => ({ timestamp: '2026-01-02T03:00:00.000Z', type, payload, ...fields }),
  meta: (id, more = {}, fields = {}) => rollout.entry('session_meta', { id, cwd: '/app', ...more }, fields),
  turn: (turn_id, model = 'gpt') => rollout.entry('turn_context', { turn_id, model }),
  event: (type, more = {}, fields = {}) => rollout.entry('event_msg', { type, ...more }, fields),
  response: (type, more) => rollout.entry('response_item', { type, ...more }),
  prompt: (message, fields = {}) => rollout.event('user_message', { message }, fields),
};

/** Entries of a Gemini CLI chat. */
export const chat = {
  header: (sessionId, more = {}) => ({ sessionId, projectHash: '0', startTime: '2026-01-02T03:00:00.000Z', ...more }),
  user: (id, text) => ({ id, timestamp: '2026-01-02T03:01:00.000Z', type: 'user', content: [{ text }] }),
  reply: (id, content, more = {}) => ({
    id,
    timestamp: '2026-01-02T03:02:00.000Z',
    type: 'gemini',
    content,
    model: 'flash',
    tokens: { input: 1000, cached: 100, output: 50, thoughts: 10, tool: 3 },
    ...more,
  }),
};
