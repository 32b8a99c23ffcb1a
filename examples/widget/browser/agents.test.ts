import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { expect, it } from 'vitest';
import { RAW_TEXT } from '../../shared/test/browser.js';
import { BYPASS } from '../test/widget.js';
import { openWidget } from './open-widget.js';

const has = (text: string) => expect.stringContaining(text);

it.each(['claude', 'codex', 'gemini'])('on %s, shows what each tool did and why', async (agent) => {
  const { page, button, mode, send, ask, tools, exists, read } = await openWidget(['--agent', agent]);

  expect(await ask('Show me what you may do')).toEqual([
    ...(agent === 'codex' ? [] : [['Ran', 'README.md', 'It needed no permission.']]),
    ['Allowed', 'note-1.md', has('fileEdit: auto'), has('+Show me what you may do')],
    ['Refused', 'touch ran-1.txt', has('bash: ask')],
    ['Refused', '.git/hooks/pre-commit-1', has('executes (.git)')],
  ]);
  expect(['note-1.md', 'ran-1.txt', '.git/hooks'].filter(exists)).toEqual(['note-1.md']);

  const edit = ['Allowed', 'README.md', has('fileEdit: auto'), has(' # Sample project\n+Line 2.\n')];
  expect((await ask('Edit a file')).at(-1)).toEqual(edit);
  expect(read('README.md')).toContain('Line 2.');
  expect(await ask('Call an MCP tool')).toEqual([['Refused', expect.any(String), has('mcpTool: ask')]]);

  await mode.selectOption('plan');
  expect(await ask('Write a note')).toEqual([['Refused', 'note-4.md', has('plan')]]);
  expect(exists('note-4.md')).toBe(false);

  await button('Settings').click();
  await page.getByRole('radio', { name: /^dontAsk/ }).check();
  await page.getByLabel('Shell commands').selectOption('auto');
  await page.getByLabel('MCP tools').selectOption('auto');
  await button('Save').click();
  const [greeting] = await ask('Call an MCP tool');
  expect(greeting).toEqual(['Allowed', expect.any(String), has('mcpTool: auto'), has('Hello from the MCP server.')]);
  const [passed, failed] = await ask('Fail a command');
  expect([passed[1], passed[3].trim()]).toEqual(['echo All is well', 'All is well']);
  expect(failed.slice(0, 3)).toEqual(['Failed', 'exit 3', 'It exited with code 3.']);

  // The first words arrive while the turn is still open, and the conversation goes on after a stop.
  await send('Start a slow command');
  await page.getByText('I will try a slow command.').waitFor();
  await expect.poll(() => exists('ran-7.txt')).toBe(true);
  await button('Stop').click();
  await page.getByText('Stopped.').waitFor();
  await expect.poll(tools).toEqual([['Stopped', has('sleep 100'), 'The tool may have run in part.']]);
  await ask('Write a note');
  expect(exists('note-8.md')).toBe(true);

  const web = agent === 'codex' ? [] : [['Refused', expect.any(String), has('webFetch: ask')]];
  expect(await ask('Use the web')).toEqual(web);
  expect(await page.locator('.problem').allTextContents()).toEqual([]);
});

it.each(['claude', 'codex', 'gemini'])('on %s, shows a command in the background, and stops it', async (agent) => {
  const { page, button, ask, tools, status, exists, workspace } = await openWidget(['--agent', agent]);
  const isRunning = () =>
    readdirSync('/proc').some((pid) => {
      try {
        return (
          readlinkSync(`/proc/${pid}/cwd`) === workspace && readFileSync(`/proc/${pid}/comm`, 'utf8') === 'sleep\n'
        );
      } catch {
        // It is no process, or has just ended.
        return false;
      }
    });
  await status('PATCH /api/settings', { permissionPolicy: { bash: 'auto' } });
  await ask('Run in the background');
  await expect.poll(tools).toEqual([['Running', has('sleep 1000'), 'It goes on in the background.']]);
  await expect.poll(isRunning).toBe(true);
  await page.reload();
  await button('Stop it').click();

  await expect.poll(isRunning).toBe(false);
  await expect.poll(async () => (await tools())[0][0]).toBe('Stopped');
  expect(await button('Stop it').count()).toBe(0);
  expect(await page.getByRole('log').innerText()).not.toMatch(RAW_TEXT);
  await ask('Write a note');
  expect(exists('note-2.md')).toBe(true);
});

it('on codex, says that a file is replaced, and names the new path of one that moves', async () => {
  const { page, ask, read } = await openWidget(['--agent', 'codex']);
  const targets = (await ask('Replace a file')).map(([, target]) => target);
  const notes = await page
    .locator('.tool')
    .evaluateAll((rows) => rows.map((row) => row.querySelector('small')?.textContent));

  expect(targets).toEqual(['note-1.md', 'note-1.md', 'note-1.md → moved-1.md']);
  expect(notes).toEqual([undefined, 'note-1.md was there already, and is replaced.', undefined]);
  expect(read('moved-1.md')).toBe('Third\n');
});

it("in bypass, gives the agent's reason for a call that it refuses itself", async () => {
  const { page, mode, ask, status } = await openWidget(['--agent', 'gemini']);
  await status('PUT /api/settings', BYPASS);
  await expect.poll(() => mode.inputValue()).toBe('bypassPermissions');

  expect(await ask('Leave the workspace')).toEqual([
    ['Refused', has('note.md'), has('own rules. Path not in workspace')],
  ]);
  expect(await page.locator('main').innerText()).not.toContain('every tool');
});
