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

test('the code that unpacks files is loaded only when a log is read', async () => {
  const { metafile } = await build({ entryPoints: [MAIN_ENTRY], bundle: true, metafile: true, write: false });
  const loadedWith = (file, kinds) => [
    file,
    ...metafile.inputs[file].imports
      .filter(({ kind }) => kinds.includes(kind))
      .flatMap(({ path }) => loadedWith(path, kinds)),
  ];
  const entry = Object.values(metafile.outputs)[0].entryPoint;
  const unpacks = (kinds) =>
    loadedWith(entry, kinds).some((file) => readFileSync(file, 'utf8').includes('DecompressionStream'));
  expect([unpacks(['import-statement']), unpacks(['import-statement', 'dynamic-import'])]).toEqual([false, true]);
});
