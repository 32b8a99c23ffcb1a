import { fileURLToPath } from 'node:url';
import { runInNewContext } from 'node:vm';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { jsonl, STREAM } from './support.js';

test('the main entry bundles for a browser, and runs with only web globals', async () => {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL('../dist/index.js', import.meta.url))],
    bundle: true,
    platform: 'browser',
    globalName: 'events',
    write: false,
  });
  const file = new Blob([gzipSync(Buffer.from(`\ufeff${jsonl(STREAM)}`, 'utf16le'))]);
  const globals = { TextDecoder, TextEncoder, DecompressionStream, WritableStream, file };
  const summary = await runInNewContext(`${outputFiles[0].text}; events.summarize(events.readLog(file))`, globals);
  expect(summary).toMatchObject({ events: 4, skippedLines: 0, permissionModes: ['default'] });
});
