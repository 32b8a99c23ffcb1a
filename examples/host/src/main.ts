import { parseArgs } from 'node:util';
import { runDemo } from './demo.js';
import { runLive } from './live.js';

try {
  const { live } = parseArgs({ options: { live: { type: 'string' } } }).values;
  await (live === undefined ? runDemo() : runLive(live));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
