import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { script } from '@activecli/testing';
import { expect, it } from 'vitest';
import { liveSetUp, temporaryFolder } from '../../shared/test/example.js';
import { BYPASS, connect, readUntil } from './widget.js';

it('streams a run as server-sent events, and follows the rules for edits, the web and MCP', async () => {
  const widget = await connect();
  const following = readUntil(await widget.open('GET /api/updates'), 'end');
  await widget.toolsOf('Write a note');
  const row = { type: 'tool', id: expect.any(String), name: 'Write', target: 'note-1.md' };
  expect(await widget.updatesUntil('end')).toEqual([
    { type: 'hello', agent: 'Claude Code', workspace: widget.workspace, isLive: false },
    { type: 'settings', settings: await widget.settings() },
    { type: 'prompt', text: 'Write a note', mode: 'acceptEdits' },
    { type: 'text', text: 'I will try to note down “Write a note”.' },
    row,
    { ...row, decision: { action: 'allow', category: 'fileEdit', reason: expect.any(String) } },
    { type: 'tool', id: expect.any(String), result: { status: 'succeeded', text: '' } },
    { type: 'text', text: expect.stringContaining('ask again') },
    { type: 'end', status: 'completed' },
  ]);

  // A client that was there from the start got the same, with the words of each text before it.
  const live = await following;
  const words = live.slice(
    3,
    live.findIndex(({ type }) => type === 'text'),
  );
  expect(words.map(({ type, text }) => type === 'delta' && text).join('')).toBe(
    'I will try to note down “Write a note”.',
  );
  expect(live.filter(({ type }) => type !== 'delta')).toEqual(await widget.updatesUntil('end'));

  await widget.toolsOf('Edit a file');
  expect(widget.read('README.md')).toMatch(/^# Sample project\nLine 2\.\n\nThis folder/);

  for (const [prompt, category] of [
    ['Use the web', 'webFetch'],
    ['Call an MCP tool', 'mcpTool'],
  ]) {
    for (const [value, action, status] of [
      ['ask', 'cancel', 'denied'],
      ['deny', 'deny', 'denied'],
      ['auto', 'allow', 'succeeded'],
    ]) {
      await widget.status('PATCH /api/settings', { permissionPolicy: { [category]: value } });
      expect(await widget.toolsOf(prompt)).toMatchObject([{ decision: { category, action }, result: { status } }]);
    }
  }
});

it("plays the offline scenes in --workspace, and changes none of the user's files", async () => {
  const folder = temporaryFolder();
  for (const name of ['README.md', 'note-1.md']) writeFileSync(join(folder, name), '# Sample project\n');
  const widget = await connect(['--workspace', '.'], { INIT_CWD: folder });

  await widget.toolsOf('Edit a file');
  expect(await widget.toolsOf('Leave the workspace')).toMatchObject([
    { decision: { action: 'cancel', reason: expect.stringContaining('outside the workspace') } },
  ]);
  await widget.quit();
  expect(readdirSync(folder).map((name) => [name, widget.read(name)])).toEqual([
    ['README.md', '# Sample project\n'],
    ['note-1.md', '# Sample project\n'],
    ['note-2.md', '# Sample project\nLine 2.\n'],
  ]);
});

it('with --live, runs the CLI on PATH in the chosen folder, and holds a bypass run to a new mode at once', async () => {
  const { model, env } = await liveSetUp();
  const widget = await connect(['--live', '--workspace', '.'], { ...env, INIT_CWD: temporaryFolder() });
  const touch = (name) => ({ tool: 'Bash', input: { command: `touch ${name}` } });
  const write = { tool: 'Write', input: { file_path: 'live.txt', content: 'live' } };
  await widget.status('PUT /api/settings', BYPASS);
  const running = widget.toolsOf(script([touch('before'), { ...touch('after'), hold: 'second' }, write]));
  await model.reached('second');
  await widget.status('PUT /api/mode', { permissionMode: 'acceptEdits' });
  model.release('second');

  expect((await running).map(({ decision }) => decision.action)).toEqual(['allow', 'cancel', 'allow']);
  expect(await widget.quit()).toBe(0);
  expect(readdirSync(widget.workspace)).toEqual(['before', 'live.txt']);
});
