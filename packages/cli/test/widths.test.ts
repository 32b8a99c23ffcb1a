import stringWidth from 'string-width';
import { describe, expect, test } from 'vitest';
import { clip, clipStart } from '../src/terminal/text.js';
import { homeWith, jsonl } from './support.js';

describe.each([
  ['Korean', '한', 2],
  ['Korean as macOS names files', '한'.normalize('NFD'), 2],
  ['a joined emoji', '👩‍👩‍👧', 2],
  ['a flag', '🇰🇷', 2],
  ['a letter with a combining mark', 'e\u0301', 1],
])('%s', (_, character, columns) => {
  /** As many whole characters as fit. */
  const within = (width) => character.repeat(Math.floor(width / columns));
  const long = within(400);

  function store(name) {
    const conversation = (sessionId, name) => {
      const shared = { sessionId, cwd: `/${name}`, timestamp: '2026-01-02T03:04Z' };
      const call = { type: 'tool_use', id: 't', name: 'Bash', input: { command: long } };
      const result = { type: 'tool_result', tool_use_id: 't', content: long };
      const reply = { id: sessionId, model: name, content: [call], usage: { input_tokens: 7, output_tokens: 1 } };
      return jsonl(
        { ...shared, type: 'user', uuid: `${sessionId}1`, message: { content: `${long}heron${long}` } },
        { ...shared, type: 'assistant', uuid: `${sessionId}2`, parentUuid: `${sessionId}1`, message: reply },
        { ...shared, type: 'user', uuid: `${sessionId}3`, parentUuid: `${sessionId}2`, message: { content: [result] } },
      );
    };
    const { run } = homeWith({
      '.claude/projects/p/abc.jsonl': conversation('abc', name),
      '.claude/projects/p/def.jsonl': conversation('def', 'plain'),
    });
    return async (...args) => (await run(['log', ...args])).stdout.trimEnd().split('\n');
  }

  test('is cut by columns, and never inside a character', () => {
    expect([clip(within(10), 10), clipStart(within(10), 10)]).toEqual([within(10), within(10)]);
    expect([clip(long, 10), clipStart(long, 10)]).toEqual([`${within(9)}…`, `…${within(9)}`]);
  });

  test.each([
    ['project', 6],
    ['project', 200],
    ['model', 200],
  ])('log usage --by %s aligns a name of %i columns, within 80', async (by, width) => {
    const lines = await store(within(width))('usage', '--by', by);
    const table = lines.slice(0, lines.indexOf('')).filter((line) => /(cost|\?)$/.test(line));
    expect([table.length, new Set(table.map((line) => stringWidth(line))).size]).toEqual([4, 1]);
    expect(table.join()).toContain(within(6));
    expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(80);
  });

  test('log list aligns the titles after a folder, and cuts them', async () => {
    const [heading, ...rows] = await store(within(12))('list');
    const ending = `${within(59)}…`;
    expect(rows.map((row) => [stringWidth(row.slice(0, -ending.length)), row.slice(-ending.length)])).toEqual(
      Array(2).fill([heading.indexOf('title'), ending]),
    );
  });

  test('log search and log show cut what they quote', async () => {
    const log = store('app');
    expect(await log('search', 'heron')).toContain(`  prompt: …${within(30)}heron${within(63)}…`);
    expect(await log('show', 'abc')).toEqual(
      expect.arrayContaining([`  ● Bash ${within(154)}…`, `    └ ${within(159)}…`]),
    );
  });
});
