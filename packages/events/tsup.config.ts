import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Plugin } from 'esbuild';
import { defineConfig } from 'tsup';
import { withoutMemberComments } from '../../tsup.plugins.js';

const sourceOf = (name: string): string => fileURLToPath(new URL(`src/${name}.ts`, import.meta.url));

const EXPORTED = ['index', 'node', 'wire', 'claude', 'codex', 'acp'];
/** The program of a thread, which is looked for beside the entries. */
const WORKER = 'node/totals/digest-worker';

/** The entries that read logs, with those that are loaded on demand. */
const LOG_ENTRIES = [
  'index',
  'node',
  WORKER,
  'log/unpack',
  'formats/formats',
  'formats/format-reader',
  'summary/digest-reducer',
  'node/sessions/finders',
  'node/totals/digest-file',
  'node/totals/digest-any-log',
];

/** Files that are to be one chunk, and the entries that are made to import them all. */
const GROUPS: readonly { readonly files: readonly string[]; readonly entries: readonly string[] }[] = [
  {
    files: [
      'wire',
      'tier',
      'formats/entry-time',
      'updates/billing',
      'events/claude/call-tokens',
      ...['entries', 'seeded', 'project-folder'].map((name) => `formats/claude/${name}`),
    ],
    entries: ['wire', 'claude', 'codex', 'acp', ...LOG_ENTRIES],
  },
  {
    files: [
      'log/log',
      'log/expansion',
      'log/database-header',
      ...['ids', 'maps', 'model-call', 'call-rows', 'tool-rows'].map((name) => `summary/${name}`),
    ],
    entries: LOG_ENTRIES,
  },
];

/** esbuild makes a chunk for each set of entries that share a file, and each chunk costs a host time at import. */
const fewChunks: Plugin = {
  name: 'few-chunks',
  setup(build): void {
    build.initialOptions.logOverride = { 'ignored-bare-import': 'silent' };
    build.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      const files = GROUPS.flatMap((group) =>
        group.entries.map(sourceOf).includes(path) ? group.files.map(sourceOf) : [],
      );
      const imports = files.filter((file) => file !== path).map((file) => `import ${JSON.stringify(file)};`);
      return imports.length === 0
        ? undefined
        : { contents: `${imports.join('')}\n${await readFile(path, 'utf8')}`, loader: 'ts' };
    });
  },
};

export default defineConfig({
  entry: Object.fromEntries([...EXPORTED, WORKER].map((name) => [basename(name), `src/${name}.ts`])),
  plugins: [withoutMemberComments],
  esbuildPlugins: [fewChunks],
});
