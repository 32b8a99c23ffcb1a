// The example adapter of the first release, which emits only events. It must pass as it is, so never update it.
import { fileURLToPath } from 'node:url';
import { describeConformance } from '@activecli/testing/conformance';
import { TinyAdapter } from './adapter.js';
import { startTinyModel } from './model.js';

describeConformance({
  adapter: new TinyAdapter(fileURLToPath(new URL('tiny-cli.mjs', import.meta.url))),
  startModel: startTinyModel,
  modes: ['plan', 'ask_before_edit', 'auto_edit', 'bypass'],
  writeFile: (path, content) => ({ tool: 'write', input: { path, content } }),
});
