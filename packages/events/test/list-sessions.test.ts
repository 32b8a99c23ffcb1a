import { symlinkSync, utimesSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { findLogFiles, listSessions } from '../src/node.js';
import { chat, rollout } from './other-logs.js';
import { directoryWith, homeWith, jsonl, user } from './support.js';

const at = (day) => new Date(Date.UTC(2026, 0, day));
const source = { subagent: { thread_spawn: { parent_thread_id: 'h' } } };
const HOME = {
  '.claude/projects/p/s.jsonl': jsonl([user('Hi', { timestamp: at(9) })]),
  '.claude/projects/p/gone/subagents/agent-a.jsonl': '',
  '.claude/projects/p/s/subagents/workflows/w/journal.jsonl': '',
  '.codex/sessions/2026/01/02/rollout-1-h.jsonl': jsonl([rollout.meta('h'), rollout.prompt('Port it')]),
  '.codex/sessions/2026/01/02/rollout-2-k.jsonl': jsonl([rollout.meta('k', { source })]),
  '.codex/archived_sessions/rollout-3-h_2.jsonl': jsonl([
    rollout.meta('h'),
    rollout.prompt('Again', { timestamp: at(5) }),
  ]),
  '.codex/session_index.jsonl': jsonl([
    { id: 'h', thread_name: 'Old' },
    { id: 'h', thread_name: 'The port' },
  ]),
  '.gemini/tmp/app/.project_root': '/gemini/app',
  '.gemini/tmp/app/logs.json': '[]',
  '.gemini/tmp/app/chats/session-1.json': JSON.stringify({
    ...chat.header('g', { summary: 'A greeting' }),
    messages: [chat.user('c', '<session_context>'), chat.user('u', 'Hello'), chat.reply('r', 'Hi')],
  }),
  '.gemini/tmp/app/chats/g/k.jsonl': jsonl([chat.header('k', { kind: 'subagent' })]),
};

const useHome = () => homeWith(HOME);

test("lists every agent's conversations, or one's", async () => {
  const home = useHome();
  const ids = async (options) => (await listSessions(options)).map(({ id }) => id);
  expect([await ids(), await ids({ agent: 'gemini' }), await ids({ configDirectory: join(home, '.codex') })]).toEqual([
    ['s', 'h', 'g'],
    ['g'],
    ['h'],
  ]);
  expect(await ids({ agent: 'all', cwd: '/app' })).toEqual(['h']);
  expect(await listSessions({ agent: 'all' })).toMatchObject([
    { id: 's', agent: 'claude', title: null },
    {
      agent: 'codex',
      path: expect.stringContaining('rollout-1-h'),
      title: 'The port',
      firstPrompt: 'Port it',
      lastMessageAt: at(5),
      subagentFiles: [expect.stringContaining('rollout-3-h_2'), expect.stringContaining('rollout-2-k')],
    },
    {
      agent: 'gemini',
      cwd: '/gemini/app',
      title: 'A greeting',
      firstPrompt: 'Hello',
      subagentFiles: [expect.stringContaining('k.jsonl')],
    },
  ]);
  await expect(listSessions({ agent: 'other' })).rejects.toThrow('agent must be');
});

test('finds the files of subagents whose conversation is gone, and those in a linked project', async () => {
  const projects = join(useHome(), '.claude/projects');
  symlinkSync(directoryWith({ 't.jsonl': '' }), join(projects, 'q'), 'junction');
  const found = (await findLogFiles({ agent: 'claude' })).map((path) => relative(projects, path).replaceAll('\\', '/'));
  expect(found).toEqual(['p/gone/subagents/agent-a.jsonl', 'p/s.jsonl', 'q/t.jsonl']);
});

test("takes a person's last title from anywhere, and orders by the last message", async () => {
  const long = user('x'.repeat(1_500_000), { timestamp: at(3) });
  const titles = ['first', 'second'].map((customTitle) => ({ type: 'custom-title', customTitle }));
  const madeUp = { type: 'ai-title', aiTitle: 'made up' };
  const configDirectory = directoryWith({
    'projects/p/named.jsonl': jsonl([user('A'), ...titles, long, madeUp]),
    'projects/p/opened.jsonl': jsonl([
      user('B', { timestamp: at(1) }),
      madeUp,
      { type: 'system', message: '', timestamp: at(8) },
    ]),
  });
  utimesSync(join(configDirectory, 'projects/p/named.jsonl'), 100, 100);
  expect(await listSessions({ configDirectory })).toMatchObject([
    { id: 'named', title: 'second', lastMessageAt: at(3) },
    { id: 'opened', title: 'made up', lastMessageAt: at(1) },
  ]);
});
