import { describe, expect, it } from 'vitest';
import { openChat } from './open-chat.js';

describe.each(['claude', 'codex', 'gemini'])('on %s', (agent) => {
  it('proposes a plan, and goes on in the mode that is chosen with the approval', async () => {
    const { page, button, send, finished, read } = await openChat(['--agent', agent]);
    const mode = page.getByLabel('Mode', { exact: true });
    await send('I ask for a plan');
    await page.locator('.asking li').getByText('Add a line below its heading.').waitFor();
    expect([await mode.inputValue(), read('README.md').includes('As planned.')]).toEqual(['plan', false]);
    await page.getByLabel('Mode after the plan').selectOption('Edit unasked');
    await button('Approve').click();
    await finished(1);
    expect([await mode.inputValue(), read('README.md').includes('As planned.')]).toEqual(['auto_edit', true]);

    await mode.selectOption('Ask before edits');
    await send('edit: more');
    await button('Deny').click();
    await page.locator('.tool.denied').waitFor();
    expect(read('README.md')).not.toContain('edit: more');
  });

  it('draws a divider at /clear and /compact, and offers Edit only where it works', async () => {
    const { page, button, message, send, finished } = await openChat(['--agent', agent]);
    const edits = agent === 'gemini' ? 0 : 1;
    const command = async (text: string) => {
      await message.fill(text);
      await message.press('Enter');
    };
    await send('table one');
    await finished(1);
    expect(await button('Edit').count()).toBe(edits);
    await command('/clear');
    await page.locator('.divider').getByText('cleared').waitFor();
    await send('table two');
    await finished(2);
    expect(await button('Edit').count()).toBe(edits);

    await command('/compact');
    if (agent === 'gemini') await page.getByText("Gemini CLI can't compact a conversation.").waitFor();
    else await page.locator('.divider').getByText('compacted').waitFor();
    expect([await button('Edit').count(), await page.getByRole('log').locator('.problem').count()]).toEqual([0, 0]);
  });
});

it('on codex, asks a question, and offers no Edit for steered text', async () => {
  const { page, button, log, send, finished } = await openChat(['--agent', 'codex']);
  await send('run it');
  await button('Approve').waitFor();
  await send('Briefly');
  await button('Approve').click();
  await log.getByText('You said: Briefly').waitFor();
  await send('ask me');
  await page.getByLabel('MIT').check();
  await button('Answer').click();
  await finished(1);

  expect(await page.locator('.prompt:has(button) p').allTextContents()).toEqual(['run it', 'ask me']);
});
