import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { script } from '@activecli/testing';
import { expect, it, onTestFinished } from 'vitest';
import { expectToFit, RAW_TEXT } from '../../shared/test/browser.js';
import { liveSetUp, temporaryFolder } from '../../shared/test/example.js';
import { BYPASS } from '../test/widget.js';
import { openWidget } from './open-widget.js';

it('starts in acceptEdits, offers bypass in the panel alone, and keeps the settings over a reload', async () => {
  const { page, button, mode, ask, exists } = await openWidget();
  const warning = page.getByText("only the agent's own rules");
  await button('Settings').click();
  expect(await mode.inputValue()).toBe('acceptEdits');
  expect(await mode.locator('option').allTextContents()).toEqual(['default', 'acceptEdits', 'plan', 'dontAsk']);
  expect(await page.getByRole('radio').count()).toBe(5);
  expect(await warning.isVisible()).toBe(false);

  await page.getByRole('radio', { name: /^bypassPermissions/ }).check();
  await page.getByLabel('Web requests').selectOption('deny');
  await button('Save').click();
  await ask('Run a command');
  expect(exists('ran-1.txt')).toBe(true);

  const conversation = await page.getByRole('log').innerText();
  await page.reload();
  await warning.waitFor();
  await expect.poll(() => page.getByRole('log').innerText()).toBe(conversation);
  expect(await mode.inputValue()).toBe('bypassPermissions');
  expect(await mode.locator('option:enabled').count()).toBe(4);

  await mode.selectOption('default');
  await warning.waitFor({ state: 'hidden' });
  expect(await mode.locator('option').count()).toBe(4);
  await page.reload();
  await button('Settings').click();
  expect(await mode.inputValue()).toBe('default');
  expect(await page.getByLabel('Web requests').inputValue()).toBe('deny');
});

it('changes nothing when the panel is cancelled', async () => {
  const { page, button, ask, exists } = await openWidget();
  await button('Settings').click();
  await page.getByRole('radio', { name: /^bypassPermissions/ }).check();
  await button('Cancel').click();
  await ask('Run a command');

  expect(await page.locator('.prompt small').textContent()).toBe('acceptEdits');
  expect(exists('ran-1.txt')).toBe(false);
});

it('renders Markdown, and makes no markup, image or script link of any words', async () => {
  const { page, ask } = await openWidget();
  const markup = 'Write <img src="data:," onerror="document.title=1"> & <i>this</i> 한글';
  await ask(markup);
  expect(await page.locator('.prompt p').textContent()).toBe(markup);
  expect(await page.locator('.reply').first().textContent()).toContain(markup);
  expect(await page.locator('.diff .added').textContent()).toBe(`+${markup}\n`);

  await ask('Write ![picture](data:image/png;base64,AA==) and [script](javascript:void(0))');
  expect(await page.locator('img, i, a').count()).toBe(0);
  expect(await page.locator('.reply strong').first().textContent()).toBe('mode');
});

it('keeps bypass off when a panel that was opened in bypass is saved, with seven tabs open', async () => {
  const first = await openWidget();
  await first.status('PUT /api/settings', BYPASS);
  await first.page.getByText("only the agent's own rules").waitFor();
  await first.button('Settings').click();
  await first.page.getByLabel('Web requests').selectOption('deny');
  let last = first.page;
  for (let tabs = 1; tabs < 7; tabs++) {
    last = await first.page.context().newPage();
    await last.goto(first.url.href);
    await last.getByText('offline demo').waitFor();
  }

  await last.getByLabel('Mode', { exact: true }).selectOption('plan');
  await first.page.getByRole('radio', { name: /^plan/, checked: true }).waitFor();
  await first.button('Save').click();
  await expect.poll(first.settings).toMatchObject({ permissionMode: 'plan', permissionPolicy: { webFetch: 'deny' } });
});

it('takes two clicks as one action, and keeps the focus', async () => {
  const { page, button } = await openWidget();
  const message = page.getByLabel('Message');
  const hasFocus = () => message.evaluate((box) => box === document.activeElement);
  /** The second click comes once the first has swapped the buttons. */
  const clickTwice = async (name: string, other: string) => {
    const { x, y, width, height } = await button(name).boundingBox();
    await button(name).click();
    await button(other).waitFor();
    await page.mouse.click(x + width / 2, y + height / 2);
  };
  await message.fill('Wait');
  await clickTwice('Send', 'Stop');
  await page.getByText('It needed no permission.').waitFor();
  await message.fill('A draft');
  await clickTwice('Stop', 'Send');
  expect(await message.inputValue()).toBe('A draft');

  await message.fill('Wait');
  for (const name of ['Send', 'Stop', 'Wait until I stop you', 'Stop']) {
    await button(name).press('Enter');
    await button(name === 'Stop' ? 'Send' : 'Stop').waitFor();
    expect(await hasFocus(), name).toBe(true);
  }
  expect(await page.locator('.prompt').count()).toBe(3);
});

it('fits a phone and a small landscape screen', async () => {
  const { page, button, mode, send, status } = await openWidget();
  await status('PUT /api/settings', BYPASS);
  await page.getByText("only the agent's own rules").waitFor();
  await send('Wait');
  await expectToFit(page, page.getByRole('log'), [
    button('Settings'),
    mode,
    page.getByLabel('Message'),
    button('Stop'),
  ]);
  await button('Settings').click();
  await expectToFit(page, page.getByRole('dialog'), [button('Cancel'), button('Save')]);
});

it('takes a notice away with its cause', async () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'settings.json'), '{"version":2}');
  const { page, mode } = await openWidget(['--settings', join(folder, 'settings.json')]);
  const notices = () => page.getByRole('alert').allTextContents();
  await expect.poll(notices).toEqual([expect.stringContaining('version 1, not 2')]);
  await mode.selectOption('plan');
  await expect.poll(notices).toEqual([]);

  rmSync(folder, { recursive: true });
  await mode.selectOption('dontAsk');
  await expect.poll(notices).toEqual([expect.stringContaining('could not be saved')]);
  expect(await mode.inputValue()).toBe('plan');
  mkdirSync(folder);
  await mode.selectOption('dontAsk');
  await expect.poll(notices).toEqual([]);
});

it('leaves bypass though the settings folder has gone, and does not enter it again', async () => {
  const folder = temporaryFolder();
  const file = join(folder, 'settings.json');
  writeFileSync(file, JSON.stringify(BYPASS));
  const { page, mode, ask, status, exists } = await openWidget(['--settings', file]);
  const notices = async () => (await page.getByRole('alert').allTextContents()).join();
  await expect.poll(notices).toContain('bypassPermissions');
  rmSync(folder, { recursive: true });
  await mode.selectOption('acceptEdits');
  await expect.poll(notices).toMatch(/^The settings could not be saved.*They hold until the server ends/);
  expect(await notices()).not.toMatch(RAW_TEXT);
  expect(await status('PUT /api/settings', BYPASS)).toBe(500);
  await ask('Run a command');
  expect(exists('ran-1.txt')).toBe(false);

  mkdirSync(folder);
  await mode.selectOption('plan');
  await expect.poll(notices).toBe('');
  expect(JSON.parse(readFileSync(file, 'utf8')).permissionMode).toBe('plan');
});

it('keeps a run in plan when acceptEdits is picked again, and shows no raw text of a tool', async () => {
  const { model, env } = await liveSetUp();
  const { page, button, mode, send, ask, tools, settings, exists } = await openWidget(['--live'], env);
  const write = (file_path: string) => ({ tool: 'Write', input: { file_path, content: 'x' } });
  await send(script([write('README.md/x'), { ...write('during.txt'), hold: 'edit' }]));
  await model.reached('edit');
  for (const permissionMode of ['plan', 'acceptEdits']) {
    await mode.selectOption(permissionMode);
    await expect.poll(settings).toMatchObject({ permissionMode });
  }
  model.release('edit');
  await button('Send').waitFor();

  expect((await tools()).map(([verdict]) => verdict)).toEqual(['Failed', 'Refused']);
  expect(await page.getByRole('log').innerText()).not.toMatch(RAW_TEXT);
  await ask(script([write('after.txt')]));
  expect(['during.txt', 'after.txt'].filter(exists)).toEqual(['after.txt']);
});

it('says in plain words that the agent is not installed', async () => {
  const { page, ask } = await openWidget(['--live'], { PATH: temporaryFolder(), HOME: temporaryFolder() });
  await ask('Hello');

  expect(await page.locator('.problem').allTextContents()).toEqual(['The agent could not be started.']);
});

it('says so when it has no token, and when the server has gone in the middle of a run', async () => {
  const { page, url, workspace, button, send, quit } = await openWidget();
  const lost = page.getByText('Not connected.');
  await page.goto(url.origin);
  await lost.waitFor();
  expect(await button('Send').isDisabled()).toBe(true);

  await page.goto(url.href);
  await page.getByText('offline demo').waitFor();
  await send('Wait');
  await page.getByText('Working…').waitFor();
  // A server that is killed says nothing more, and leaves its folders.
  onTestFinished(() => rmSync(dirname(workspace), { recursive: true, force: true, maxRetries: 10 }));
  await quit('SIGKILL');
  await lost.waitFor();
  expect(await page.getByText('Working…').isVisible()).toBe(false);
  expect(await button('Send').isDisabled()).toBe(true);
});
