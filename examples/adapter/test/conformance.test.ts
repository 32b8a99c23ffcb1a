import { fileURLToPath } from 'node:url';
import { describeConformance } from '@activecli/testing/conformance';
import { TinyAdapter } from '../src/index.js';
import { startTinyModel } from './model.js';

describeConformance({
  adapter: new TinyAdapter(fileURLToPath(new URL('tiny-cli.mjs', import.meta.url))),
  startModel: startTinyModel,
  modes: ['plan', 'ask_before_edit', 'auto_edit', 'bypass'],
  writeFile: (path, content) => ({ tool: 'write', input: { path, content } }),
});
