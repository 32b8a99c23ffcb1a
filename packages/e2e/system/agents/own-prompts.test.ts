import { expect, it } from 'vitest';
import { AGENTS } from './agents.js';

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const EARLIER = [
  { type: 'prompt', id: 'a', text: 'Earlier' },
  { type: 'text', id: 'b', text: 'Noted.', isDone: true },
];

it.each(AGENTS)('gives each prompt its id in the history of $name, however it was sent', async ({ createWorld }) => {
  const world = await createWorld({ files: { 'AGENTS.md': 'Be brief.', 'GEMINI.md': 'Be brief.', 'a.txt': 'a' } });
  const command = world.command({ history: EARLIER });
  const turns = [
    ...['First', '/etc is a folder', 'See @a.txt, me@example.com and \\@', ' Two\r\n\r\nlines\n', 'Yes', 'Yes'].map(
      (text) => command.send(text, { literal: true }),
    ),
    command.send('Look', { images: [{ mediaType: 'image/png', data: PIXEL }] }),
  ];
  await Promise.all(turns);
  const prompts = (await command.history()).filter(({ type }) => type === 'prompt');

  expect(prompts.slice(-turns.length).map(({ id }) => id)).toEqual(turns.map(({ promptId }) => promptId));
  expect(prompts.at(-6).text).toBe('/etc is a folder');
});
