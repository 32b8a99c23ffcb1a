import { expect, it } from 'vitest';
import { openWidget } from './open-widget.js';

const has = (text: string) => expect.stringContaining(text);

it.each(['claude', 'codex', 'gemini'])('on %s, shows what each tool did and why', async (agent) => {
  const { page, button, mode, send, ask, tools, exists, read } = await openWidget('--agent', agent);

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
