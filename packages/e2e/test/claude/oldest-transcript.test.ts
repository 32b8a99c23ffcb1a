// Claude Code 2.1.202 wrote this transcript, against the scripted model. Its folder was renamed, and the descriptions
// of its own agents and skills were emptied.
import { fileURLToPath } from 'node:url';
import { readUpdates, summarize } from '@activecli/events';
import { readLogFile } from '@activecli/events/node';
import { expect, it } from 'vitest';
import { lastingItems, outline } from '../support/updates.js';

const log = () => readLogFile(fileURLToPath(new URL('fixtures/transcript-2.1.202.jsonl', import.meta.url)));

it('shows the conversation', async () => {
  const items = await lastingItems(readUpdates(log()));

  expect(outline(items)).toEqual([
    'prompt',
    'thinking The file has them.',
    'text Let me look.',
    'read succeeded',
    'text One heron.',
    'prompt',
    'edit succeeded',
    'execute failed',
    'text It is an egret now.',
    'prompt',
    'execute denied',
    'text I was not allowed to.',
  ]);
  expect(items.filter(({ type }) => type === 'tool_call').map(({ detail }) => detail)).toMatchObject([
    { type: 'read', paths: ['birds.txt'] },
    { type: 'edit', files: [{ path: 'birds.txt', diff: expect.stringContaining('-heron\n+egret') }] },
    { type: 'command', command: 'cat birds.txt; exit 3', exitCode: 3 },
    { type: 'command', command: 'rm birds.txt' },
  ]);
});

it('ends each turn, under its prompt', async () => {
  const updates = [];
  for await (const update of readUpdates(log())) updates.push(update);
  const prompts = updates.filter(({ type }) => type === 'prompt');

  expect(prompts.map(({ text }) => text.split(' [script:')[0])).toEqual([
    'Which birds are listed?',
    'Make it an egret.',
    'Remove the list.',
  ]);
  expect(updates.filter(({ type }) => type === 'turn_end')).toMatchObject(
    prompts.map(({ id }) => ({ status: 'completed', promptId: id })),
  );
});

it('has the totals that the CLI reported as it ran', async () => {
  expect(await summarize(log())).toMatchObject({
    skippedLines: 0,
    toolCallsByName: { Read: 1, Edit: 1, Bash: 2 },
    toolFailures: 1,
    toolDenials: 1,
    usage: { inputTokens: 630, outputTokens: 125, cacheReadTokens: 100, cacheCreationTokens: 0 },
    isLowerBound: false,
  });
});
