import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../test/support/scratch.js';
import { programOf } from '../../test/support/world.js';

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
afterAll(() => browser.close());

const MARKUP = `"'></title></pre></svg><script>document.title='ran'</script><img src=missing.png>&amp;`;

/** Opens what a log command prints, and checks that the page holds no element of the log's and loads nothing. */
async function open(args: string[], entries) {
  const home = scratchFolder();
  const input = entries.map((entry) => JSON.stringify({ sessionId: 's', ...entry })).join('\n');
  const command = [programOf('@activecli/cli', 'activecli'), 'log', ...args, '-'];
  writeFileSync(
    join(home, 'page.html'),
    execFileSync(process.execPath, command, { input, env: { HOME: home, TZ: 'UTC' } }),
  );
  const page = await browser.newPage({ viewport: { width: 400, height: 800 }, offline: true });
  onTestFinished(() => page.close());
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  const url = pathToFileURL(join(home, 'page.html')).href;
  await page.goto(url);
  expect([requests, await page.locator('script, img').count()]).toEqual([[url], 0]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(400);
  return page;
}

test('the usage page stacks a bar for each day by model', async () => {
  const reply = (day, model, input_tokens) => ({
    type: 'assistant',
    timestamp: `2026-01-0${day}T12:00Z`,
    message: { id: `${day}${model}`, model, usage: { input_tokens } },
  });
  const entries = [reply(1, 'claude-haiku-4-5', 2e6), reply(1, MARKUP, 1e6), reply(3, 'claude-haiku-4-5', 4e6)];
  const page = await open(['usage', '--html', '--by', 'model'], entries);

  const bars = await page.getByRole('img', { name: 'Tokens by day and model' }).locator('rect').all();
  const [lower, upper, later] = await Promise.all(bars.map((bar) => bar.boundingBox()));
  expect(await bars[1].textContent()).toBe(`2026-01-01, ${MARKUP}: 1M`);
  expect([upper.x, upper.y + upper.height, later.height]).toEqual([
    lower.x,
    expect.closeTo(lower.y, 0),
    expect.closeTo(2 * lower.height, 0),
  ]);
  expect(
    await page
      .getByRole('img', { name: /cost.*partial/ })
      .locator('rect')
      .count(),
  ).toBe(2);
  expect(await page.locator('td:first-child, td:last-child').allTextContents()).toEqual([
    'claude-haiku-4-5',
    '$6.00',
    MARKUP,
    '?',
    'total',
    '$6.00+',
  ]);
});

test('the usage page names its time zone, gives each model a colour of its own, and fits a phone', async () => {
  const entries = Array.from({ length: 60 }, (_, n) => ({
    type: 'assistant',
    timestamp: new Date(Date.UTC(2026, 0, n)).toISOString(),
    message: { id: `msg_${n}`, model: `model-${n % 30}`, usage: { input_tokens: 123_456_789, output_tokens: 1e9 } },
  }));
  const page = await open(['usage', '--html', '--breakdown', '--time-zone', 'Asia/Seoul'], entries);

  expect(await page.getByText('Time zone: Asia/Seoul').isVisible()).toBe(true);
  const colours = await page
    .locator('.legend circle')
    .evaluateAll((all) => all.map((each) => getComputedStyle(each).fill));
  expect(new Set(colours).size).toBe(30);
  const boxes = await page
    .locator('svg text:visible, td')
    .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
  expect(boxes.filter(({ left, right, height }) => left < 0 || right > 400 || height < 11)).toEqual([]);
  const days = await page
    .locator('svg text:visible', { hasText: /^20/ })
    .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
  expect([days.length > 1, days.filter(({ left }, index) => left < days[index - 1]?.right)]).toEqual([true, []]);
});

test('an exported conversation shows diffs, and opens output and subagents on a click', async () => {
  const say = (type, content, parent_tool_use_id = null) => ({ type, message: { content }, parent_tool_use_id });
  const call = (id, name, input) => say('assistant', [{ type: 'tool_use', id, name, input }]);
  const result = (tool_use_id, content) => say('user', [{ type: 'tool_result', tool_use_id, content }]);
  const page = await open(
    ['show', '--format', 'html'],
    [
      say('user', MARKUP),
      call('e', 'Edit', { file_path: MARKUP, old_string: 'old', new_string: MARKUP }),
      result('e', 'Edited'),
      call('b', 'Bash', { command: 'make' }),
      result('b', `Built ${MARKUP}`),
      call('t', 'Agent', { description: 'Survey', prompt: 'Look' }),
      say('assistant', `Found ${MARKUP}`, 't'),
      result('t', 'Reported'),
    ],
  );

  expect(await page.title()).toContain('<script>');
  expect([await page.locator('.prompt').first().innerText(), await page.locator('ins').innerText()]).toEqual([
    MARKUP,
    `+${MARKUP}\n`,
  ]);
  for (const [heading, text] of [
    ['make', `Built ${MARKUP}`],
    ['Survey', `Found ${MARKUP}`],
  ]) {
    expect(await page.getByText(text).isVisible()).toBe(false);
    await page.locator('summary', { hasText: heading }).click();
    expect(await page.getByText(text).isVisible()).toBe(true);
  }
});
