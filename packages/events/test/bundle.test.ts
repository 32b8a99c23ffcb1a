import { readFileSync } from 'node:fs';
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

test('importing the main entry does not load the decoder', () => {
  const staticCode = (file) => {
    const code = readFileSync(new URL(`../dist/${file}`, import.meta.url), 'utf8');
    return code + [...code.matchAll(/(?:from|import) "(\.[^"]+)"/g)].map(([, next]) => staticCode(next)).join('');
  };
  const code = staticCode('index.js');
  expect(code).toContain('EventParser = class');
  expect(code).not.toContain('getBOMEncoding');
  expect(staticCode(code.match(/import\("(.+?)"\)/)[1])).toContain('getBOMEncoding');
});
