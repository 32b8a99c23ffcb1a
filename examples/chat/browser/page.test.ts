import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { script } from '@activecli/testing';
import { expect, it } from 'vitest';
import { RAW_TEXT } from '../../shared/test/browser.js';
import { liveSetUp, temporaryFolder } from '../../shared/test/example.js';
import { openChat } from './open-chat.js';

const PHONE = { width: 320, height: 568 };

it('loses nothing that is typed right after Enter', async () => {
  const { page, message, prompts } = await openChat();
  let resolve = () => {};
  const typed = new Promise((done) => {
    resolve = done;
  });
  await page.route(/api\/send/, (route) => typed.then(() => route.continue()));
  await message.click();
  await page.keyboard.type('one\ntwo\nthree');
  resolve();

  await expect.poll(prompts).toEqual(['one', 'two']);
  expect(await message.inputValue()).toBe('three');
});

it('brings a request into view, and keeps the focus after an approval by keyboard', async () => {
  const { page, button, message, log, send, finished } = await openChat();
  await page.setViewportSize(PHONE);
  await send(`table${'\nline'.repeat(40)}`);
  await finished(1);
  await log.evaluate((list) => list.scrollTo({ top: -list.scrollHeight }));
  await send('run it');
  await button('Approve').waitFor();
  const [list, approve] = [await log.boundingBox(), await button('Approve').boundingBox()];
  expect(approve.y).toBeGreaterThan(list.y);
  expect(approve.y + approve.height).toBeLessThan(list.y + list.height);

  await button('Approve').press('Enter');
  await finished(2);
  expect(await message.evaluate((box) => box === document.activeElement)).toBe(true);
});

it('keeps the words of a wide table whole, and scrolls it on a phone', async () => {
  const { page, log, send, finished } = await openChat();
  await page.setViewportSize(PHONE);
  await send('A table');
  await finished(1);
  const linesOf = (cell) => {
    const range = document.createRange();
    range.selectNodeContents(cell);
    return range.getClientRects().length;
  };
  const overflowOf = (box) => box.scrollWidth - box.clientWidth;

  expect(await page.getByRole('cell', { name: '1234567' }).evaluate(linesOf)).toBe(1);
  expect(await log.evaluate(overflowOf)).toBe(0);
  await page.getByRole('table').evaluate((table) => table.scrollBy(50, 0));
  expect(await page.getByRole('table').evaluate((table) => table.scrollLeft)).toBe(50);
});

it('shows no raw text of a tool, a notice or a failure', async () => {
  const workspace = temporaryFolder();
  mkdirSync(join(workspace, '.claude'));
  writeFileSync(join(workspace, '.claude/settings.json'), '{"env":{"A":"b"}}');
  const { page, button, log, send } = await openChat(['--live', '--workspace', workspace], (await liveSetUp()).env);
  const steps = [
    { tool: 'Write', input: { file_path: '.claude/settings.json/x', content: '' } },
    { tool: 'Bash', input: { command: 'node -e "console.log(String.fromCharCode(27) + atob(\'WzMxbXJlZA==\'))"' } },
    { status: 400, error: { message: 'Your credit balance is too low' } },
  ];
  await send(script(steps));
  await button('Approve').click();
  await page.locator('.problem').getByText('The account has no credit.').waitFor();

  expect(await log.innerText()).toMatch(/not trusted.*not a directory.*\bred\b/s);
  expect(await log.innerText()).not.toMatch(RAW_TEXT);
});

it('says in plain words that the agent is not installed, and offers no Edit', async () => {
  const { page, button, log, send } = await openChat(['--live'], { PATH: temporaryFolder(), HOME: temporaryFolder() });
  await send('Hello');
  await page.getByText('The agent could not be started.').waitFor();

  await expect.poll(() => button('Edit').count()).toBe(0);
  expect(await log.innerText()).not.toMatch(RAW_TEXT);
});
