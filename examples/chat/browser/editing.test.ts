import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { openChat } from './open-chat.js';

it('says what will not be undone before a steered message goes', async () => {
  const { page, button, log, prompts, send, finished, read, workspace } = await openChat();
  await send('run it');
  await button('Approve').waitFor();
  await send('edit: steered');
  await button('Approve').click();
  await page.locator('.asking .added').waitFor();
  await button('Approve').click();
  await finished(1);
  const steered = page.locator('.prompt', { hasText: 'edit: steered' });
  const previewed = page.waitForResponse(/preview/);
  await steered.getByRole('button').click();
  await page.getByLabel('Edited message').fill('Hello');

  // The user changes the file while the editor is open, so its list is out of date.
  await previewed;
  appendFileSync(join(workspace, 'README.md'), 'Mine.\n');
  await button('Undo to here and send').click();
  await page
    .locator('.staying')
    .getByText(/^README.md was changed/)
    .waitFor();
  expect(await log.innerText()).toContain('+edit: steered');

  await button('Undo to here and send').click();
  await log.getByText('You said: Hello').waitFor();
  expect([await prompts(), await log.getByText('Not undone').count()]).toEqual([['run it', 'Hello'], 0]);
  expect(read('README.md')).toContain('Mine.');

  await button('Edit').first().click();
  await page.locator('.staying').getByText('A command may have changed files').waitFor();
});

it('runs only the edited message, and not one that was queued', async () => {
  const { page, button, log, prompts, send, finished } = await openChat();
  await send('table first');
  await finished(1);
  await send('run it');
  await button('Approve').waitFor();
  await send('Queued');
  await button('Edit').first().click();
  await page.getByLabel('Edited message').fill('Instead');
  await page.keyboard.press('Enter');
  await log.getByText('You said: Instead').waitFor();
  await page.getByRole('status').getByText('idle').waitFor();

  expect([await prompts(), await log.getByText('Queued').count()]).toEqual([['Instead'], 0]);
});
