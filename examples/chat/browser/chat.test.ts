import { expect, it } from 'vitest';
import { expectToFit } from '../../shared/test/browser.js';
import { openChat } from './open-chat.js';

it('asks before an edit, survives a reload, and undoes the edit with its message', async () => {
  const { page, button, message, log, prompts, send, finished, read } = await openChat();
  const original = read('README.md');
  await send('edit: first');
  await button('Approve').waitFor();
  await page.reload();
  expect(await page.locator('.asking .added').textContent()).toBe('+edit: first\n');
  expect(read('README.md')).toBe(original);
  await expectToFit(page, log, [message, page.getByLabel('Mode'), button('Stop'), button('Steer')]);
  await button('Approve').click();
  await finished(1);
  expect(read('README.md')).toContain('edit: first');
  expect(await page.getByRole('meter').evaluate(({ value, max }) => value > 0 && value < max)).toBe(true);

  await button('Edit').click();
  await page.getByLabel('Edited message').fill('edit: second');
  await page.keyboard.press('Enter');
  await button('Deny').click();
  await finished(1);
  expect(await prompts()).toEqual(['edit: second']);
  expect(await page.locator('.status').allTextContents()).toEqual(['succeeded', 'denied']);
  expect(read('README.md')).toBe(original);

  const conversation = await log.innerText();
  await page.reload();
  await expect.poll(() => log.innerText()).toBe(conversation);
});

it('takes answers, shows subagents, steers and stops', async () => {
  const { page, button, log, send, finished } = await openChat();
  await send('ask me');
  await button('Answer').click();
  await page.getByText('Give an answer to “Which licence?”').waitFor();
  await page.getByLabel('MIT').check();
  await page.getByLabel('Your own answer').fill('Unlicense');
  expect(await page.getByLabel('MIT').isChecked()).toBe(false);
  await page.getByLabel('Apache-2.0').check();
  await button('Answer').click();
  await finished(1);
  expect(await page.locator('.tool.succeeded p').textContent()).toBe('Apache-2.0');

  await send('use a subagent');
  await finished(2);
  expect(await page.locator('.subagent .tool b').allTextContents()).toEqual(['Read']);
  expect(await page.locator('.subagent strong').textContent()).toBe('one');

  await send('run something');
  await button('Approve').waitFor();
  await send('In French, please');
  expect(await page.locator('.queued').textContent()).toBe('In French, please');
  await button('Approve').click();
  await log.getByText('You said: In French, please').waitFor();
  expect(await page.locator('.tool pre').textContent()).toContain('3 README.md');
  expect(await page.locator('.queued').count()).toBe(0);

  await send('run it again');
  await button('Approve').waitFor();
  await button('Stop').click();
  await log.getByText('Stopped.').waitFor();
  expect(await button('Approve').count()).toBe(0);
});

it('makes no markup, image or script link of any words, and says when the server has gone', async () => {
  const { page, message, send, quit } = await openChat();
  const html = '<img src="data:," onerror="document.title=1"> <i>this</i>';
  await send(`${html} ![picture](data:image/png;base64,AA==) [bad](javascript:void(0)) [good](${page.url()})`);
  await page.locator('.text li').last().waitFor();
  expect(await page.locator('.text').textContent()).toContain(html);
  expect(await page.locator('img, i, a').allTextContents()).toEqual(['good']);

  await quit();
  await page.getByText('Not connected.').waitFor();
  await message.fill('Still here');
  await message.press('Enter');
  await page.getByText('The server could not be reached.').waitFor();
  expect(await message.inputValue()).toBe('Still here');
});
