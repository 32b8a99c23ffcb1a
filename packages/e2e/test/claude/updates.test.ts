import { join } from 'node:path';
import { ConversationView, readLog, readUpdates } from '@activecli/events';
import { listSessions, readLogFile } from '@activecli/events/node';
import { script } from '@activecli/testing';
import { expect, test } from 'vitest';
import { bash, claudeWorld } from '../support/claude.js';
import { longSleep } from '../support/processes.js';
import { lastingItems, outline } from '../support/updates.js';

test('a conversation has the same items live, after JSON, captured and stored', async () => {
  const world = await claudeWorld({ files: { notes: 'one\ntwo\n' } });
  const command = world.command({ permissionMode: 'ask_before_edit' });
  const [updates, events, asked] = [[], [], []];
  const view = new ConversationView();
  command.onUpdate((update) => updates.push(update));
  command.onUpdate(view.apply);
  command.subscribe((event) => events.push(`${JSON.stringify(event)}\n`));
  command.onPermission((request) => {
    asked.push({ status: view.get(request.toolUseId).status, detail: request.detail });
    return request.toolName === 'Write' ? request.deny('Not that.') : request.approve();
  });

  const helper = script([{ text: 'Looking around', ...bash('ls') }, { text: 'Found it' }]);
  await command.send(
    script([
      { thinking: 'Read it first', text: 'Let me see', tool: 'Read', input: { file_path: 'notes' } },
      { tool: 'Edit', input: { file_path: world.path('notes'), old_string: 'two', new_string: '2' } },
      { tool: 'Write', input: { file_path: 'refused', content: 'x' } },
      bash('echo broken; exit 3'),
      { tool: 'Agent', input: { description: 'look', prompt: helper, run_in_background: false } },
      { text: 'That is all' },
    ]),
  );
  await command.send('/usage');
  const sleep = longSleep(world.root);
  const interrupted = command.send(script([sleep.step]));
  await sleep.pid();
  await command.interrupt();
  await interrupted;
  await command.stop();

  const live = await lastingItems(updates);
  expect(outline(live)).toEqual([
    'prompt',
    'thinking Read it first',
    'text Let me see',
    'read succeeded',
    'edit succeeded',
    'edit denied',
    'execute failed',
    'think succeeded',
    '  text Looking around',
    '  execute succeeded',
    '  text Found it',
    'text That is all',
    'prompt',
    expect.stringMatching(/^text .*cost/is),
    'prompt',
    'execute interrupted',
  ]);
  expect([world.read('notes'), world.exists('refused')]).toEqual(['one\n2\n', false]);
  expect(asked[0]).toMatchObject({
    status: 'asking',
    detail: { files: [{ diff: expect.stringContaining('-two\n+2\n') }] },
  });
  expect(live[4].detail.files).toEqual([
    { path: world.path('notes'), change: 'update', diff: '@@ -1,2 +1,2 @@\n one\n-two\n+2\n' },
  ]);
  expect([live[5].output, live[6].detail.exitCode, live[8].parentId]).toEqual(['Not that.', 3, live[7].id]);
  const ends = view.items.filter(({ type }) => type === 'turn_end').map(({ status }) => status);
  expect([ends, view.mode]).toEqual([['completed', 'completed', 'interrupted'], 'ask_before_edit']);

  expect(JSON.parse(JSON.stringify(updates))).toStrictEqual(updates);
  const saved = updates.map((update) => `${JSON.stringify(update)}\n`);
  expect(await lastingItems(readUpdates(readLog(saved)))).toEqual(live);
  // The CLI prints no prompts.
  expect(await lastingItems(readUpdates(readLog(events)))).toEqual(live.filter(({ type }) => type !== 'prompt'));
  const [{ path, subagentFiles }] = await listSessions({ configDirectory: join(world.home, '.claude') });
  expect(await lastingItems(readUpdates(readLogFile([path, ...subagentFiles])))).toEqual(live);
});
