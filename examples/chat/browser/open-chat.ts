import { expect } from 'vitest';
import { openPage } from '../../shared/test/browser.js';
import { startExample } from '../../shared/test/example.js';

export async function openChat(args: string[] = [], env = {}) {
  const chat = await startExample('chat', args, env);
  const { page, button } = await openPage(chat.url);
  const message = page.getByLabel('Message', { exact: true });
  const prompts = () => page.locator('.prompt p').allTextContents();
  const send = async (text: string) => {
    await message.fill(text);
    await message.press('Enter');
    await expect.poll(prompts).toContain(text);
    await expect.poll(() => message.inputValue()).toBe('');
  };
  /** Waits until the conversation has that many closing words, and the turn has ended. */
  const finished = async (count: number) => {
    await page
      .getByText('That is all.')
      .nth(count - 1)
      .waitFor();
    await page.getByRole('status').getByText('idle').waitFor();
  };
  return { ...chat, page, button, message, prompts, send, finished, log: page.getByRole('log') };
}
