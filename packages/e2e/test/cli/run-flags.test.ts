import { writeFileSync } from 'node:fs';
import { script } from '@activecli/testing';
import { expect, test } from 'vitest';
import { bash, CLAUDE, claudeWorld } from '../support/claude.js';
import { activecli } from './activecli.js';

const RUN = ['run', '--executable', CLAUDE];

test('a pipe is sent as plain text, with or without a dash, and --continue goes on from the latest run', async () => {
  const world = await claudeWorld({ files: { secret: 'swordfish' } });
  expect(await activecli(world.options, [...RUN, '--continue', 'Hi'])).toMatchObject({
    stderr: expect.stringContaining('no conversation'),
    code: 1,
  });
  await activecli(world.options, [...RUN, 'Remember plum'], 'heron');
  const second = await activecli(
    world.options,
    [...RUN, '--continue', 'Review this', '-'],
    `egret @${world.path('secret')}`,
  );
  expect(second).toMatchObject({ stderr: expect.not.stringContaining('warning'), code: 0 });
  for (const words of ['Remember plum\\n\\nheron', 'Review this\\n\\negret'])
    expect(world.lastRequest()).toContain(words);
  expect(world.lastRequest()).not.toContain('swordfish');
});

test.each([
  ['--max-turns', '1', 'limit of model calls'],
  ['--max-budget', '0.00001', 'budget'],
])('%s %s fails a run that goes on', async (flag, value, words) => {
  const { options, model } = await claudeWorld();
  const outcome = await activecli(options, [...RUN, flag, value, script([bash('ls'), bash('ls'), bash('ls')])]);
  expect(outcome).toMatchObject({ stderr: expect.stringContaining(words), code: 1 });
  expect(model.requests.length).toBeLessThan(3);
});

test('--schema prints the JSON alone, from a file as PowerShell saves it', async () => {
  const { options, path } = await claudeWorld();
  const schema = {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    type: 'object',
    properties: { cause: { type: 'string' } },
  };
  writeFileSync(path('schema.json'), `\ufeff${JSON.stringify(schema, null, 2).replaceAll('\n', '\r\n')}`, 'utf16le');
  const prompt = script([{ text: 'Here it is', tool: 'StructuredOutput', input: { cause: 'typo' } }]);
  const outcome = await activecli(options, [...RUN, '--schema', 'schema.json', '--fail-on-denial', prompt]);
  expect(outcome).toEqual({ stdout: '{"cause":"typo"}\n', stderr: expect.stringContaining('Here it is'), code: 0 });
});

test('--updates can be read back, and --fail-on-denial fails a run that was refused a tool', async () => {
  const { options, exists } = await claudeWorld();
  const prompt = `Tidy up. ${script([bash('touch ran'), { text: 'I could not' }])}`;
  const { stdout, stderr, code } = await activecli(options, [...RUN, '--updates', '--fail-on-denial', prompt]);
  expect([code, exists('ran'), stderr.includes('1 tool call denied')]).toEqual([1, false, true]);
  expect(JSON.parse(stdout.trimEnd().split('\n').at(-1))).toMatchObject({ type: 'turn_end', status: 'completed' });
  const shown = await activecli(options, ['log', 'show', '-'], stdout);
  expect(shown.stdout).toMatch(/Tidy up.*● Bash touch ran\n +└ denied.*I could not/s);
});
