import { chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
afterAll(() => browser.close());

/** Opens an address in headless Chromium. An error in any tab fails the test. */
export async function openPage(url: URL) {
  const context = await browser.newContext();
  const errors = [];
  context.setDefaultTimeout(90_000);
  context.on('weberror', (error) => errors.push(error.error()));
  onTestFinished(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(url.href);
  return { page, button: (name: string) => page.getByRole('button', { name, exact: true }) };
}

/** On a phone, upright and on its side, each control is whole on the screen, and the conversation has a third of it. */
export async function expectToFit(page, conversation, controls) {
  for (const screen of [
    { width: 320, height: 568 },
    { width: 568, height: 320 },
  ]) {
    await page.setViewportSize(screen);
    expect((await conversation.boundingBox()).height).toBeGreaterThan(screen.height / 3);
    expect(await conversation.evaluate((list) => list.scrollWidth - list.clientWidth)).toBe(0);
    for (const control of controls) {
      const { x, y, width, height } = await control.boundingBox();
      const margins = [x, y, screen.width - x - width, screen.height - y - height];
      expect(Math.min(...margins), String(control)).toBeGreaterThanOrEqual(0);
    }
  }
}

/** What is meant for a developer, a model or a terminal, and for no reader of a page. */
export const RAW_TEXT =
  /Failed to fetch|\bE(NOENT|NOTDIR|ISDIR)\b|tool_use_error|\[3\dm|trustWorkspace|executable|Ctrl\+B|: true/;
