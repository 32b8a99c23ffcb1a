import { existsSync, readdirSync } from 'node:fs';
import type { Plugin } from 'esbuild';
import { defineConfig } from 'tsup';

/**
 * Puts each preset's `plugin` folder in a constant, such as `OPENCODE_PLUGIN`. A plugin runs inside its agent, perhaps on
 * another machine, and as a string it survives a host's own bundler.
 */
const pluginsAsText: Plugin = {
  name: 'plugins-as-text',
  setup({ esbuild, initialOptions }): void {
    for (const preset of readdirSync('src/presets')) {
      const entry = `src/presets/${preset}/plugin/index.ts`;
      if (!existsSync(entry)) continue;
      const options = { entryPoints: [entry], bundle: true, format: 'esm', platform: 'node', write: false } as const;
      const source = JSON.stringify(esbuild.buildSync(options).outputFiles[0].text);
      initialOptions.define = { ...initialOptions.define, [`${preset.toUpperCase()}_PLUGIN`]: source };
    }
  },
};

export default defineConfig({ esbuildPlugins: [pluginsAsText] });
