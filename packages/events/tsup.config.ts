import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import type { Plugin } from 'esbuild';
import { defineConfig } from 'tsup';

const WIRE = fileURLToPath(new URL('src/wire.ts', import.meta.url));

/**
 * esbuild makes a chunk for each set of entries that share a file, and each chunk costs a host time at import.
 * When every entry imports all of `wire`, its files are one chunk.
 */
const wireInOneChunk: Plugin = {
  name: 'wire-in-one-chunk',
  setup(build): void {
    build.initialOptions.logOverride = { 'ignored-bare-import': 'silent' };
    build.onLoad(
      {
        filter: /[\\/]src[\\/](index|node|claude|codex|acp|.*[\\/](unpack|formats|format-reader|digest-reducer))\.ts$/,
      },
      async ({ path }) => ({
        contents: `import ${JSON.stringify(WIRE)};\n${await readFile(path, 'utf8')}`,
        loader: 'ts',
      }),
    );
  },
};

export default defineConfig({ esbuildPlugins: [wireInOneChunk] });
