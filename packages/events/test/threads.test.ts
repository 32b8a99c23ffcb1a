import { execFile } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { rollout } from './other-logs.js';
import { assistant, directoryWith, jsonl, text, user } from './support.js';

const DIST = fileURLToPath(new URL('../dist', import.meta.url));
const WORKERS = availableParallelism() > 1 ? 1 : 0;

/** 52 MB in transcripts that each repeat a reply of the first, with a damaged, a packed, a missing and a foreign log. */
function writeLogs() {
  const filler = [text('é'.repeat(1_000_000))];
  const transcript = (n) => {
    const place = { sessionId: `s${n}`, cwd: '/app', timestamp: new Date(1e12 + n * 1000).toISOString() };
    const reply = (id, content) =>
      assistant(
        { id, model: 'big', stop_reason: 'end_turn', content, usage: { input_tokens: 1, output_tokens: 2 } },
        place,
      );
    return jsonl([user('Hi', place), reply('msg_0', []), reply(`msg_${n}`, filler)]);
  };
  const files = Object.fromEntries(Array.from({ length: 26 }, (_, n) => [`${n}.jsonl`, transcript(n)]));
  files['3.jsonl'] += '{"type":"user",\n';
  files['20.jsonl'] += 'a warning\n';
  files['packed.jsonl'] = gzipSync(transcript(26));
  files['codex.jsonl'] = jsonl([
    rollout.meta('h'),
    rollout.entry('token_usage_record', { usage: { input_tokens: 1, output_tokens: 2 } }),
  ]);
  const directory = directoryWith(files);
  return { directory, names: Object.keys(files).toSpliced(5, 0, 'missing.jsonl') };
}

const hostOn = (dist) => `
  import { summarize } from ${JSON.stringify(join(dist, 'index.js'))};
  import { readLogFile } from ${JSON.stringify(join(dist, 'node.js'))};
  const seen = { workers: 0, reports: [], progress: [] };
  process.on('worker', () => seen.workers++);
  const log = readLogFile(process.argv.slice(2), {
    onSkipped: ({ file, line, excerpt }) => seen.reports.push([file, line, excerpt]),
    onError: ({ file, code }) => seen.reports.push([file, code]),
    onProgress: (bytes) => seen.progress.push(bytes),
  });
  summarize(log).then(({ usage, usageBySession }) => console.log(JSON.stringify({ ...seen, usage, sessions: Object.keys(usageBySession) })));
`;

async function expectRightTotals(host, { directory, names }, workers) {
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [host, ...names], { cwd: directory, env: {} });
  const { progress, ...seen } = JSON.parse(stdout);
  expect({ ...seen, stderr }).toEqual({
    workers,
    reports: [
      ['3.jsonl', 4, '{"type":"user",'],
      ['missing.jsonl', 'unreadable'],
      ['20.jsonl', 4, 'a warning'],
    ],
    usage: { inputTokens: 28, outputTokens: 56, cacheReadTokens: 0, cacheCreationTokens: 0 },
    sessions: [...Array.from({ length: 27 }, (_, n) => `s${n}`), 'h'],
    stderr: '',
  });
  expect(progress).toEqual(progress.toSorted((a, b) => a - b));
  expect(Math.round(progress.at(-1) / 1e6)).toBe(52);
}

test('many logs are totalled on threads, with every report in the order of the files', async () => {
  const logs = writeLogs();
  writeFileSync(join(logs.directory, 'host.mjs'), hostOn(DIST));
  await expectRightTotals('host.mjs', logs, WORKERS);
});

test.each([
  ['esm', 'host.mjs'],
  ['cjs', 'host.cjs'],
])('a host that is bundled as %s gets the same totals', async (format, name) => {
  const logs = writeLogs();
  const outfile = join(logs.directory, name);
  await build({
    stdin: { contents: hostOn(DIST), resolveDir: DIST },
    bundle: true,
    platform: 'node',
    format,
    outfile,
    logLevel: 'error',
  });
  await expectRightTotals(name, logs, 0);
});

test('a worker that dies with a file in hand costs no figure', async () => {
  const logs = writeLogs();
  const dist = join(logs.directory, 'dist');
  cpSync(DIST, dist, { recursive: true });
  writeFileSync(join(dist, 'package.json'), '{"type":"module"}');
  const dying = `import { workerData } from 'node:worker_threads'; Atomics.add(workerData.next, 0, 1); throw new Error('Out of memory');`;
  writeFileSync(join(dist, 'digest-worker.js'), dying);
  writeFileSync(join(logs.directory, 'host.mjs'), hostOn(dist));
  await expectRightTotals('host.mjs', logs, WORKERS);
});
