// Reads one turn more slowly than the CLI writes it, and reports its peak memory.
import { setTimeout } from 'node:timers/promises';
import { TextDeltaEvent } from '@activecli/events';
import { command, input } from './fake-command.mjs';

// Linux's own peak for a process includes what its parent held at the fork.
let peakMb = 0;
setInterval(() => {
  peakMb = Math.max(peakMb, process.memoryUsage.rss() / 1e6);
}, 5).unref();

let deltas = 0;
const turn = command.send(input.prompt);
try {
  for await (const event of turn) if (event instanceof TextDeltaEvent && ++deltas % 20 === 0) await setTimeout(1);
} catch {
  // The report names the error.
}
const { status, code, stderr } = await turn.catch((error) => error);
await command.stop();
console.log(JSON.stringify({ outcome: status ?? code, deltas, stderrLength: stderr?.length, peakMb }));
