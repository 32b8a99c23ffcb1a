import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { runInNewContext } from 'node:vm';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { jsonl, STREAM } from './support.js';

const MAIN_ENTRY = fileURLToPath(new URL('../dist/index.js', import.meta.url));

test('the main entry bundles for a browser, and runs with only web globals', async () => {
  const { outputFiles } = await build({
    entryPoints: [MAIN_ENTRY],
    bundle: true,
    platform: 'browser',
    globalName: 'events',
    write: false,
  });
  const file = new Blob([gzipSync(Buffer.from(`\ufeff${jsonl(STREAM)}`, 'utf16le'))]);
  const globals = { TextDecoder, TextEncoder, DecompressionStream, WritableStream, file };
  const summary = await runInNewContext(`${outputFiles[0].text}; events.summarize(events.readLog(file))`, globals);
  expect(summary).toMatchObject({ events: 4, skippedLines: 0, permissionModes: ['default'] });
  const fold = `(async () => {
    const view = new events.ConversationView();
    for await (const update of events.readUpdates(events.readLog(file))) view.apply(update);
    return view.items.map(({ type }) => type).join();
  })()`;
  expect(await runInNewContext(`${outputFiles[0].text}; ${fold}`, globals)).toBe('text,tool_call,turn_end');
});

/** The text of each file that importing the entries loads, by imports of these kinds. */
async function loadedWith(entries, kinds = ['import-statement']) {
  const entryPoints = entries.map((name) => fileURLToPath(new URL(`../dist/${name}.js`, import.meta.url)));
  const { metafile } = await build({
    entryPoints,
    bundle: true,
    metafile: true,
    write: false,
    outdir: 'unused',
    logLevel: 'error',
  });
  const files = new Set(Object.values(metafile.outputs).map(({ entryPoint }) => entryPoint));
  for (const file of files)
    for (const { kind, path } of metafile.inputs[file].imports) if (kinds.includes(kind)) files.add(path);
  return [...files].map((file) => readFileSync(file, 'utf8'));
}

test('the code that unpacks files is loaded only when a log is read', async () => {
  const unpacks = async (kinds) => (await loadedWith(['index'], kinds)).join().includes('DecompressionStream');
  expect([await unpacks(), await unpacks(['import-statement', 'dynamic-import'])]).toEqual([false, true]);
});

test.each([
  ['index', []],
  ['wire', []],
  ['claude', ['ClaudeDecoder', 'ClaudeLogDecoder']],
  ['codex', ['CodexDecoder', 'RolloutDecoder', 'ThreadDecoder']],
  ['acp', ['AcpDecoder']],
])('%s loads no decoder but its own', async (entry, decoders) => {
  const code = (await loadedWith([entry])).join();
  expect(code.match(/\w+Decoder(?= = class)/g)?.sort() ?? []).toEqual(decoders);
});

test('a Claude Code host loads two entries and a chunk for each', async () => {
  expect(await loadedWith(['wire', 'claude'])).toHaveLength(4);
});
