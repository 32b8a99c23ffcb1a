import { readFile } from 'node:fs/promises';
import { type Provider, waitForUpdate } from '@pydantic/genai-prices';
import type { Plugin } from 'esbuild';
import { defineConfig } from 'tsup';

/** The library's first statement, which is its table. */
const TABLE = /^const (\w+) = \[\n[\s\S]*?^\]/m;
const UNUSED_FIELDS: readonly string[] = ['description', 'price_comments', 'pricing_urls', 'extractors'];

function lazyProvider({ models, ...provider }: Provider): string {
  const jsonOf = (value: unknown): string =>
    JSON.stringify(value, (name, inner) => (UNUSED_FIELDS.includes(name) ? undefined : inner));
  return `((models) => ({ ...${jsonOf(provider)}, get models() { return (models ??= JSON.parse(${JSON.stringify(jsonOf(models))})); } }))()`;
}

/**
 * The price library's table is a megabyte of literals, and compiling it takes a tenth of a cached `log usage`. So the
 * library is bundled, with each provider's models as JSON that is parsed on first use. A test compares every price.
 */
const lazyPriceTable: Plugin = {
  name: 'lazy-price-table',
  setup(build): void {
    build.onLoad({ filter: /genai-prices[\\/]dist[\\/]index\.js$/ }, async ({ path }) => {
      const [source, providers] = [await readFile(path, 'utf8'), (await waitForUpdate()) ?? []];
      if (TABLE.exec(source)?.index !== 0) throw new Error(`${path} no longer begins with its table.`);
      return { contents: source.replace(TABLE, (_, name) => `const ${name} = [${providers.map(lazyProvider)}]`) };
    });
  },
};

export default defineConfig({
  entry: { main: 'src/main.ts', 'module-hooks': 'src/agents/module-hooks.ts' },
  esbuildPlugins: [lazyPriceTable],
});
