import { openPage } from '../../shared/test/browser.js';
import { connect } from '../test/widget.js';

export async function openWidget(args: string[] = [], env = {}) {
  const widget = await connect(args, env);
  const { page, button } = await openPage(widget.url);
  const send = async (prompt: string) => {
    await page.locator('#send:enabled').waitFor();
    const before = await page.locator('.prompt').count();
    await page.getByLabel('Message').fill(prompt);
    await page.keyboard.press('Enter');
    await page.locator('.prompt').nth(before).waitFor();
  };
  /** The tool rows since the last prompt, each as its verdict, target and reason, and any diff or output. */
  const tools = () =>
    page
      .locator('.tool:not(:has(~ .prompt))')
      .evaluateAll((rows) =>
        rows.map((row) => [...row.querySelectorAll('.verdict, code, .reason, pre')].map((part) => part.textContent)),
      );
  const ask = async (prompt: string) => {
    await send(prompt);
    await button('Send').waitFor();
    return tools();
  };
  return { ...widget, page, button, mode: page.getByLabel('Mode', { exact: true }), send, ask, tools };
}
