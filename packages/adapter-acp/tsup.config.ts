import type { Plugin } from 'esbuild';
import { defineConfig } from 'tsup';

/** The plugin runs inside opencode, perhaps on another machine. As a string, it survives a host's own bundler. */
const opencodePluginAsText: Plugin = {
  name: 'opencode-plugin-as-text',
  setup({ esbuild, initialOptions }): void {
    const entryPoints = ['src/presets/opencode/plugin/index.ts'];
    const { outputFiles } = esbuild.buildSync({
      entryPoints,
      bundle: true,
      format: 'esm',
      platform: 'node',
      write: false,
    });
    initialOptions.define = { ...initialOptions.define, OPENCODE_PLUGIN: JSON.stringify(outputFiles[0].text) };
  },
};

export default defineConfig({ esbuildPlugins: [opencodePluginAsText] });
