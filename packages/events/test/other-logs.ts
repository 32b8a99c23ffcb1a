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

let eventCount = 0;

/** Events of Copilot CLI. */
export const copilot = {
  event: (type, data = {}, fields = {}) => ({
    type,
    data,
    id: `e${++eventCount}`,
    timestamp: '2026-01-02T03:00:00.000Z',
    ...fields,
  }),
  start: (sessionId, context = { cwd: '/app' }) => copilot.event('session.start', { sessionId, context }),
  prompt: (content, more = {}) =>
    copilot.event('user.message', { content, transformedContent: `<now/>${content}`, ...more }),
  reply: (content, more = {}, fields = {}) =>
    copilot.event('assistant.message', { content, model: 'gpt', toolRequests: [], ...more }, fields),
  record: (apiCallId, usage = {}, fields = {}) =>
    copilot.event(
      'session.usage_record',
      { usage: { model: 'gpt', apiCallId, inputTokens: 100, outputTokens: 20, cacheReadTokens: 30, ...usage } },
      fields,
    ),
  shutdown: (count, inputTokens, outputTokens) =>
    copilot.event('session.shutdown', {
      modelMetrics: { gpt: { requests: { count }, usage: { inputTokens, outputTokens } } },
    }),
};

const OPENCODE_START = Date.UTC(2026, 0, 2);

/** Records of opencode, as its export has them. A message's number is also its second. */
export const opencode = {
  conversation: (id, more = {}) => ({
    id,
    projectID: 'global',
    directory: '/app',
    title: `About ${id}`,
    time: { created: OPENCODE_START, updated: OPENCODE_START },
    ...more,
  }),
  message(sessionID, n, info, ...parts) {
    const id = `msg_${n}${sessionID}`;
    return {
      info: {
        id,
        sessionID,
        time: { created: OPENCODE_START + n * 1000, ...(info.finish && { completed: OPENCODE_START + n * 1000 + 1 }) },
        ...info,
      },
      parts: parts.map((part, index) => ({ id: `prt_${n}${index}${sessionID}`, sessionID, messageID: id, ...part })),
    };
  },
  prompt: (sessionID, n, text) => opencode.message(sessionID, n, { role: 'user' }, { type: 'text', text }),
  reply(sessionID, n, parts, more = {}) {
    const tokens = { input: 100, output: 15, reasoning: 5, cache: { read: 30, write: 7 } };
    const finish = parts.some(({ type }) => type === 'tool') ? 'tool-calls' : 'stop';
    return opencode.message(
      sessionID,
      n,
      { role: 'assistant', providerID: 'p', modelID: 'm', cost: 0, tokens, finish, ...more },
      ...parts,
    );
  },
  text: (text) => ({ type: 'text', text }),
  tool: (callID, tool, input, state = {}) => ({
    type: 'tool',
    callID,
    tool,
    state: { status: 'completed', input, output: 'ok', ...state },
  }),
};
