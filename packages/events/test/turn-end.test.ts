import { expect, test } from 'vitest';
import { COMPACTION_ID_PREFIX } from '../src/claude.js';
import { rollout } from './other-logs.js';
import { assistant, text, user } from './support.js';
import { asks, itemsOf, link, says } from './updates-support.js';

const result = (fields = {}) => ({ type: 'result', subtype: 'success', ...fields });
const echo = (uuid, words) => user(words, { uuid, isReplay: true });

const notify = (method, params) => ({ method, params: { threadId: 't', ...params } });
const codexTurn = (id, ...prompts) => [
  notify('turn/started', { turn: { id } }),
  ...prompts.map((words) =>
    notify('item/completed', { item: { type: 'userMessage', id: words, content: [text(words)] } }),
  ),
  notify('turn/completed', { turn: { id, status: 'completed' } }),
];
const rolloutTurn = (id, ...prompts) => [
  rollout.turn(id),
  ...prompts.map((words) => rollout.prompt(words)),
  rollout.event('task_complete'),
];

const geminiStart = { type: 'init', session_id: 's', model: 'flash' };
const geminiPrompt = (content) => ({ type: 'message', role: 'user', content, timestamp: '2026-01-02T03:00:00Z' });
const geminiEnd = { type: 'result', status: 'success', stats: {} };

const rpc = (fields) => ({ jsonrpc: '2.0', ...fields });
const acpPrompt = (id, words) => rpc({ id, method: 'session/prompt', params: { prompt: [text(words)] } });
const acpEcho = (words) =>
  rpc({ method: 'session/update', params: { update: { sessionUpdate: 'user_message_chunk', content: text(words) } } });
const acpEnd = (id) => rpc({ id, result: { stopReason: 'end_turn' } });

test.each([
  [
    'a Claude Code stream',
    [echo('a', 'One'), echo('b', 'Steered'), result(), assistant({ content: 'Unasked' }), result()],
    ['One', undefined],
  ],
  [
    'a Claude Code transcript',
    [
      asks('a', null, 'One'),
      link('b', 'a', { type: 'attachment', attachment: { type: 'queued_command', prompt: 'Steered' } }),
      says('c', 'b', text('Done')),
      asks('d', 'c', '<task-notification>'),
      says('e', 'd', text('Unasked')),
      asks('f', 'e', 'Two'),
      says('g', 'f', text('Done')),
    ],
    ['One', undefined, 'Two'],
  ],
  ["Codex's app server", [...codexTurn('1', 'One', 'Steered'), ...codexTurn('2')], ['One', undefined]],
  [
    'a Codex rollout',
    [rollout.meta('t'), ...rolloutTurn('1', 'One', 'Steered'), ...rolloutTurn('2'), ...rolloutTurn('3', 'Two')],
    ['One', undefined, 'Two'],
  ],
  [
    "Gemini CLI's output",
    [geminiStart, geminiPrompt('One'), geminiEnd, geminiEnd, geminiPrompt('Killed'), geminiStart, geminiEnd],
    ['One', undefined, undefined],
  ],
  ['both sides of ACP', [acpPrompt(1, 'One'), acpEnd(1), acpPrompt(2, 'Two'), acpEnd(2)], ['One', 'Two']],
  [
    "an ACP agent's side",
    [acpEcho('Replayed'), rpc({ id: 1, result: {} }), acpEnd(2), acpEcho('One'), acpEnd(3), acpEnd(4)],
    [undefined, 'One', undefined],
  ],
])('in %s, the end of a turn names the prompt that began it', async (_, entries, expected) => {
  const items = await itemsOf(entries);
  const ends = items.filter(({ type }) => type === 'turn_end');
  expect(ends.map(({ promptId }) => promptId && items.find(({ id }) => id === promptId).text)).toEqual(expected);
});

test("a Claude Code result names a prompt that the stream did not echo, but not a host's compaction", async () => {
  const entries = [result({ user_message_uuids: ['p'] }), result({ user_message_uuid: `${COMPACTION_ID_PREFIX}1` })];
  expect((await itemsOf(entries)).map(({ promptId }) => promptId)).toEqual(['p', undefined]);
});
