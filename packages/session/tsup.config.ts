import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import type { Plugin } from 'esbuild';
import { defineConfig } from 'tsup';
import { withoutMemberComments } from '../../tsup.plugins.js';

/** esbuild heads each module of a chunk with its path. */
const OWN_MODULE = /^\/\/ src\//m;
const BUNDLED_MODULE = /^\/\/ .*node_modules\/.*$/m;

/** Minifies the chunks that hold only other people's code, to keep an install small. Ours stays readable in a stack trace. */
const minifyBundled: Plugin = {
  name: 'minify-bundled',
  setup({ esbuild, onEnd }): void {
    onEnd(({ outputFiles = [] }) => {
      for (const file of outputFiles) {
        const heading = BUNDLED_MODULE.exec(file.text)?.[0];
        if (heading === undefined || OWN_MODULE.test(file.text)) continue;
        file.contents = Buffer.from(`${heading}\n${esbuild.transformSync(file.text, { minify: true }).code}`);
      }
    });
  },
};

const KIT = fileURLToPath(new URL('src/kit.ts', import.meta.url));

/** Each chunk costs a host time at import. When every entry imports all of the kit, its files are one chunk. */
const kitInOneChunk: Plugin = {
  name: 'kit-in-one-chunk',
  setup(build): void {
    build.initialOptions.logOverride = { 'ignored-bare-import': 'silent' };
    build.onLoad({ filter: /[\\/]src[\\/](index|rules[\\/]judge|workspace[\\/]path-glob)\.ts$/ }, async ({ path }) => ({
      contents: `import ${JSON.stringify(KIT)};\n${await readFile(path, 'utf8')}`,
      loader: 'ts',
    }));
  },
};

export default defineConfig({ plugins: [withoutMemberComments], esbuildPlugins: [minifyBundled, kitInOneChunk] });
