import { fileURLToPath } from 'node:url';
import { describeConformance } from '@activecli/testing/conformance';
import tiny from '../src/index.js';
import { startTinyModel } from './model.js';

describeConformance({
  adapter: tiny({ executable: fileURLToPath(new URL('tiny.mjs', import.meta.url)) }),
  startModel: startTinyModel,
  modes: ['plan', 'ask_before_edit', 'auto_edit', 'bypass'],
  writeFile: (path, content) => ({ tool: 'write', input: { path, content } }),
  runCommand: (line) => ({ tool: 'shell', input: { line } }),
  unknownRequest: (call) => ({ event: 'question', call }),
  onReport: console.log,
});
