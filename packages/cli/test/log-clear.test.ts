import { expect, test } from 'vitest';
import { homeWith, jsonl } from './support.js';

const WORDS = 'cleared: the model has none of what came before';

test.each([
  ['text', `── ${WORDS}`],
  ['markdown', `\n\n---\n\n> Conversation ${WORDS}`],
  ['html', `<hr>\n<p class="note">Conversation ${WORDS}`],
])('a cleared conversation is shown whole, with a line where it was cleared, as %s', async (format, line) => {
  const log = jsonl(
    { type: 'text', id: 'a', text: 'heron', isDone: true },
    { type: 'notice', id: 'n', kind: 'clear', text: 'The conversation was cleared.' },
    { type: 'text', id: 'b', text: 'egret', isDone: true },
  );
  const { stdout } = await homeWith({ log }).run(['log', 'show', 'log', '--format', format]);
  expect(stdout.split(line)).toEqual([expect.stringContaining('heron'), expect.stringContaining('egret')]);
});
