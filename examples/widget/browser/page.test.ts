import { chromium } from 'playwright-core';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { startWidget } from '../test/widget.js';

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
afterAll(() => browser.close());

async function openWidget(...args: string[]) {
  const widget = await startWidget(args);
  const page = await browser.newPage();
  const errors = [];
  page.setDefaultTimeout(90_000);
  page.on('pageerror', (error) => errors.push(error));
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  await page.goto(widget.url.href);

  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const mode = page.getByLabel('Mode', { exact: true });
  const send = async (prompt: string) => {
    const before = await page.locator('.prompt').count();
    await page.getByLabel('Message').fill(prompt);
    await page.keyboard.press('Enter');
    await page.locator('.prompt').nth(before).waitFor();
  };
  return {
    ...widget,
    page,
    button,
    mode,
    send,
    ask: (prompt: string) => send(prompt).then(() => button('Send').waitFor()),
    tools: () =>
      page
        .locator('.tool')
        .evaluateAll((rows) =>
          rows.map((row) => [...row.querySelectorAll('.verdict, code, .reason')].map((part) => part.textContent)),
        ),
  };
}

describe.each(['claude', 'gemini'])('on %s', (agent) => {
  it('shows what each tool did and why, under each choice of the user', async () => {
    const { page, button, mode, send, ask, tools, exists } = await openWidget('--agent', agent);

    await ask('Show me what you may do');
    expect(await tools()).toEqual([
      ['Ran', 'README.md', 'It needed no permission.'],
      ['Allowed', 'note-1.md', expect.stringContaining('fileEdit: auto')],
      ['Refused', 'touch ran-1.txt', expect.stringContaining('bash: ask')],
      // Gemini CLI turns this one down itself, before it asks.
      agent === 'claude'
        ? ['Refused', '.git/hooks/pre-commit-1', expect.stringContaining('git executes')]
        : ['Failed', '', expect.stringContaining('.git/hooks/pre-commit-1')],
    ]);
    expect(['note-1.md', 'ran-1.txt', '.git'].filter(exists)).toEqual(['note-1.md']);

    await mode.selectOption('plan');
    await ask('Write a note');
    expect((await tools()).at(-1)).toEqual(['Refused', 'note-2.md', expect.stringContaining('plan')]);
    expect(exists('note-2.md')).toBe(false);

    await button('Settings').click();
    await page.getByRole('radio', { name: /^dontAsk/ }).check();
    await page.getByLabel('Shell commands').selectOption('auto');
    await button('Save').click();
    await ask('Run a command');
    expect(exists('ran-3.txt')).toBe(true);

    // The first words arrive while the turn is still open, and the conversation goes on after a stop.
    await send('Wait until I stop you');
    await page.getByText('I will read, and then wait for Stop.').waitFor();
    await button('Stop').click();
    await page.getByText('Stopped.').waitFor();
    await ask('Write a note');
    expect(exists('note-5.md')).toBe(true);
    expect(await page.locator('.problem').allTextContents()).toEqual([]);
  });
});

it('starts in acceptEdits, offers bypass in the panel alone, and keeps the settings over a reload', async () => {
  const { page, button, mode, ask, exists } = await openWidget();
  const warning = page.getByText('every tool is allowed');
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
  expect(await mode.locator('option').count()).toBe(4);

  await mode.selectOption('default');
  await warning.waitFor({ state: 'hidden' });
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

it("renders the user's and the agent's words as text", async () => {
  const { page, ask } = await openWidget();
  const markup = 'Write <img src="data:," onerror="document.title=1"> & <i>this</i> 한글';
  await ask(markup);

  expect(await page.locator('.prompt p').textContent()).toBe(markup);
  expect(await page.locator('.reply').first().textContent()).toContain(markup);
  expect(await page.locator('img, i').count()).toBe(0);
});

it('says so when it has no token, and when the server has gone', async () => {
  const { page, url, button, quit } = await openWidget();
  const lost = page.getByText('Not connected.');
  await page.goto(url.origin);
  await lost.waitFor();
  expect(await button('Send').isDisabled()).toBe(true);

  await page.goto(url.href);
  await page.getByText('offline demo').waitFor();
  await quit();
  await lost.waitFor();
  expect(await button('Send').isDisabled()).toBe(true);
});
