import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { homeWith, jsonl } from './support.js';

/** Says each prompt back in two chunks, counts tokens, and asks to write a file. */
const PROGRAM = `
  const print = (line) => console.log(JSON.stringify(line));
  require('node:readline').createInterface({ input: process.stdin }).on('line', (text) => {
    const { say, allow } = JSON.parse(text);
    if (say === undefined) return print({ wrote: allow }), print({ end: true });
    for (const chunk of [say.slice(0, 3), say.slice(3) + (process.argv[1] ?? '')]) print({ chunk });
    print({ tokens: 7 });
    print({ write: 'a.txt' });
  });`;

const PARROT = `
  import { defineAdapter } from '@activecli/session/adapter';
  export const parrot = (options) => defineAdapter({
    name: 'Parrot CLI',
    logFolder: '~/parrot',
    supports: { appendSystemPrompt: true },
    tools: { write: { kind: 'edit', path: 'path' } },
    launch: ({ appendSystemPrompt }) => ({ executable: process.execPath, args: ['-e', ${JSON.stringify(PROGRAM)}, appendSystemPrompt ?? ''] }),
    prompt: ({ text }) => ({ say: text }),
    decode: ({ heard, time, chunk, tokens, wrote, end }) => [
      heard && { type: 'prompt', text: heard, time },
      chunk && { type: 'text', text: chunk },
      tokens && { type: 'usage', model: 'polly', usage: { inputTokens: 100, outputTokens: tokens } },
      wrote !== undefined && { type: 'tool_call', id: 1, status: wrote ? 'succeeded' : 'failed' },
      end && { type: 'turn_end', status: 'completed' },
    ],
    request: ({ write }) => write && { callId: 1, name: 'write', input: { path: write }, allow: { allow: true }, deny: { allow: false } },
  }, options);`;

const stored = (heard, time) =>
  jsonl({ heard, time }, { chunk: 'A hero' }, { chunk: 'n.' }, { tokens: 5 }, { end: true });

/** No copy of ActiveCli is installed beside these modules. */
const home = () =>
  homeWith({
    'maker.mjs': `${PARROT}\nexport default parrot;`,
    'finished.mjs': `${PARROT}\nexport default parrot();`,
    'node_modules/parrot/package.json': JSON.stringify({ name: 'parrot', exports: { import: './main.mjs' } }),
    'node_modules/parrot/main.mjs': `${PARROT}\nexport default async (options) => parrot(options);`,
    'folder/package.json': JSON.stringify({ name: 'in-folder', exports: './main.mjs' }),
    'folder/main.mjs': `${PARROT}\nexport default parrot;`,
    'named.mjs': PARROT,
    'wrong.mjs': 'export default () => ({ name: "Half" });',
    'broken.mjs': 'import "no-such-package";',
    'no-folder.mjs': `${PARROT}\nexport default { ...parrot(), logFolder: undefined };`,
    'parrot/2026/old-one.jsonl': stored('Which bird?', Date.UTC(2026, 0, 1)),
    'parrot/new-one.jsonl': stored('And now?', Date.now()),
  });

test.each(['./maker.mjs', 'finished.mjs', 'parrot', './folder'])('run takes the adapter %s', async (module) => {
  const { stdout, stderr, code } = await home().run(['run', '--adapter', module, 'Hello']);

  expect([stdout, code]).toEqual(['Hello\n', 0]);
  expect(stderr).toMatch(/denied.*100 tokens in, 7 out/is);
});

test('the flags reach a function, and the mode holds', async () => {
  const flags = ['--append-system-prompt', ' twice', '--mode', 'auto-edit', '--fail-on-denial'];
  expect(await home().run(['run', '--adapter', 'maker.mjs', ...flags, 'Hello'])).toMatchObject({
    stdout: 'Hello twice\n',
    code: 0,
  });
});

test.each([
  [['run', '--adapter', './missing.mjs', 'Hi'], 'the module "./missing.mjs" was not found'],
  [['doctor', '--adapter', 'no-such-adapter'], "Cannot find package 'no-such-adapter'"],
  [['log', 'show', '--adapter', 'named.mjs', 'a.jsonl'], 'named.mjs exports no adapter'],
  [['log', 'usage', '--adapter', 'wrong.mjs'], 'wrong.mjs exports no adapter'],
  [
    ['log', 'status', '--adapter', 'broken.mjs'],
    "broken.mjs could not be loaded: Cannot find package 'no-such-package'",
  ],
  [['log', 'list', '--adapter', 'no-folder.mjs'], 'has no logFolder'],
  [['log', 'list', '--adapter', 'maker.mjs', '--cwd', '.'], '--cwd does not go with --adapter'],
  [['run', '--adapter', './parrot', 'Hi'], 'no module was found in the folder'],
  [['run', '--adapter', 'finished.mjs', '--add-dir', '.', 'Hi'], "--add-dir can't reach the adapter"],
  [['run', '--adapter', 'maker.mjs', '--agent', 'codex', 'Hi'], 'cannot be used with'],
  [['run', '--adapter', 'maker.mjs', '--continue', 'Hi'], 'Use --resume'],
  [['run', '--adapter', 'maker.mjs', '--max-turns', '2', 'Hi'], 'goes with --agent claude only'],
  [['run', '--agent', 'acp', 'Hi'], '--agent acp needs --executable'],
  [['run', '--asking-mode', 'ask', 'Hi'], 'goes with --agent acp only'],
  [['doctor', 'claude'], 'takes no argument'],
])('%j is wrong usage', async (args, words) => {
  expect(await home().run(args)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(words) });
});

test('doctor starts the agent of an adapter, and tells of one that is not installed', async () => {
  const doctor = (...more) => home().run(['doctor', '--adapter', 'maker.mjs', '--json', ...more]);
  const [ready, missing] = await Promise.all([doctor(), doctor('--executable', 'no-such-program')]);

  expect([ready.code, missing.code]).toEqual([0, 1]);
  expect(JSON.parse(ready.stdout)).toMatchObject([{ agent: 'Parrot CLI', path: process.execPath, isReady: true }]);
  expect(JSON.parse(missing.stdout)).toMatchObject([
    { isInstalled: false, problem: expect.stringContaining('was not found') },
  ]);
});

test.each(['--json', '--updates'])('what run %s saves is shown, totalled and gone on from', async (flag) => {
  const { run, home: folder } = home();
  const withAdapter = (...args) => run([...args, '--adapter', 'maker.mjs']);
  writeFileSync(join(folder, 'saved.jsonl'), (await withAdapter('run', flag, 'A heron')).stdout);
  const [shown, usage, next] = await Promise.all([
    withAdapter('log', 'show', 'saved.jsonl'),
    withAdapter('log', 'usage', 'saved.jsonl', '--json'),
    withAdapter('run', '--from', 'saved.jsonl', 'Go on'),
  ]);

  expect(shown.stdout.match(/A heron|denied/gi).map((word) => word.toLowerCase())).toEqual([
    'a heron',
    'a heron',
    'denied',
  ]);
  expect(JSON.parse(usage.stdout).usage).toMatchObject({ inputTokens: 100, outputTokens: 7 });
  expect(next.stdout).toMatch(/A heron.*Go on/s);
});

test("run goes on from the adapter's stored conversation, by the start of its id", async () => {
  const from = (id) => home().run(['run', '--adapter', 'maker.mjs', '--from', id, 'Go on']);
  const [found, missing] = await Promise.all([from('old'), from('none')]);

  expect(found.stdout).toMatch(/Which bird\?.*A heron\..*Go on/s);
  expect(missing).toMatchObject({ code: 1, stderr: expect.stringContaining('no such file or stored conversation') });
});

test("the log commands read the adapter's stored conversations", async () => {
  const { run } = home();
  const log = async (...args) => (await run(['log', ...args, '--adapter', 'maker.mjs'])).stdout;
  const [list, found, usage, status, shown] = await Promise.all([
    log('list', '--json'),
    log('search', 'a heron', '--json'),
    log('usage', '--by', 'session', '--csv'),
    log('status', '--json'),
    log('show', 'old'),
  ]);

  expect(JSON.parse(list)).toMatchObject([
    { id: 'new-one', agent: 'parrot', firstPrompt: 'And now?' },
    { id: 'old-one', startedAt: '2026-01-01T00:00:00.000Z' },
  ]);
  expect(JSON.parse(found).map(({ matches }) => matches)).toEqual(
    Array(2).fill([{ type: 'text', excerpt: 'A heron.' }]),
  );
  expect(usage.match(/^\w+-one,100,5,/gm)).toHaveLength(2);
  expect(JSON.parse(status).currentBlock.usage.outputTokens).toBe(5);
  expect(shown).toMatch(/Which bird\?.*A heron\./s);
});

test("a log that is not the adapter's is named, and one that Windows saved reads the same", async () => {
  const { run, home: folder } = home();
  const text = readFileSync(join(folder, 'parrot/new-one.jsonl'), 'utf8');
  writeFileSync(join(folder, 'windows.jsonl'), `\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');
  writeFileSync(join(folder, 'other.jsonl'), jsonl({ something: 'else' }));
  const { stdout, stderr } = await run([
    'log',
    'usage',
    '--adapter',
    'maker.mjs',
    '--json',
    'windows.jsonl',
    'other.jsonl',
  ]);

  expect(JSON.parse(stdout)).toMatchObject({ usage: { outputTokens: 5 }, isLowerBound: true });
  expect(stderr).toContain('other.jsonl: its format is not known');
});
