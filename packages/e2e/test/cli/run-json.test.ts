import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { fakeCli, misbehave } from '@activecli/testing';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/scratch.js';
import { activecli } from './activecli.js';

const ADAPTER = pathToFileURL(createRequire(import.meta.url).resolve('@activecli/adapter-claude'));
/** Has the command say on standard error when it makes a decoder. */
const WATCH_DECODER = `
import { ClaudeAdapter } from '${ADAPTER}';
const { createDecoder } = ClaudeAdapter.prototype;
ClaudeAdapter.prototype.createDecoder = function () {
  console.error('decoding');
  return createDecoder.call(this);
};`;

function run(flags: string[], actions, variables = {}, workingDirectory = scratchFolder()) {
  const { executable, env } = fakeCli();
  const options = {
    workingDirectory,
    env: { PATH: process.env.PATH, HOME: scratchFolder(), ...env, ...variables },
  };
  return activecli(options, ['run', '--executable', executable, ...flags, misbehave(actions)]);
}

const result = (fields) => ({ type: 'result', subtype: 'success', is_error: false, ...fields });
const said = (text) => ({ type: 'assistant', message: { id: text, content: [{ type: 'text', text }] } });
/** Each reply's text and each result, in order. */
const wordsIn = (stdout: string) =>
  stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))
    .flatMap(({ type, message, result }) => (type === 'result' ? result : (message?.content[0].text ?? [])));

test.each([
  ['--json', false],
  ['--json --policy bash=auto', false],
  ['--json --fail-on-denial', true],
  ['--updates', true],
])('run %s decodes updates: %s', async (flags, decodes) => {
  const NODE_OPTIONS = `--import="data:text/javascript,${encodeURIComponent(WATCH_DECODER)}"`;
  const { stdout, stderr, code } = await run(flags.split(' '), [{ say: 'saw a heron' }], { NODE_OPTIONS });
  expect([stdout, stderr.includes('decoding'), code]).toEqual([expect.stringContaining('saw a heron'), decodes, 0]);
});

test("--json goes on past the result of the CLI's own turn, and ends with the prompt's", async () => {
  const lines = [
    result({ result: 'own', user_message_uuids: ['other'] }),
    said('reply'),
    result({ result: 'last' }),
    said('late'),
  ];
  const { stdout, code } = await run(
    ['--json'],
    [{ print: lines.map((line) => `${JSON.stringify(line)}\n`).join('') }],
  );
  expect([wordsIn(stdout), code]).toEqual([['own', 'reply', 'last'], 0]);
});

test.each(['--json', '--json --fail-on-denial'])('run %s says once what it left out', async (flags) => {
  const workspace = scratchFolder();
  writeFileSync(join(workspace, '.mcp.json'), JSON.stringify({ mcpServers: { own: { command: 'true' } } }));
  const { stderr } = await run(flags.split(' '), [{ say: 'reply' }], {}, workspace);
  expect(stderr.match(/Left out: \.mcp\.json/g)).toHaveLength(1);
});

test('--json prints all that came, if the CLI dies before the turn has a result', async () => {
  const own = result({ result: 'own', user_message_uuids: ['other'] });
  const { stdout, code } = await run(['--json'], [{ say: 'reply' }, { emit: own }, { exit: 3 }]);
  expect([wordsIn(stdout), code]).toEqual([['reply', 'own'], 1]);
});

test('--json --fail-on-denial fails a run that was refused a tool', async () => {
  const { stdout, stderr, code } = await run(['--json', '--fail-on-denial'], [{ ask: 'Bash' }]);
  expect([wordsIn(stdout)[0], stderr, code]).toEqual(['deny', expect.stringContaining('1 tool call denied'), 1]);
});
