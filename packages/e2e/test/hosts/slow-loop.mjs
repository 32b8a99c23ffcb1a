// Reads one turn more slowly than the CLI writes it, and reports the most memory that it held. Needs --expose-gc.
import { setTimeout } from 'node:timers/promises';
import { TextDeltaEvent } from '@activecli/events';
import { command, input } from './fake-command.mjs';

// RSS would count garbage too, and how much of that V8 lets lie depends on its version and on the machine.
let heldMb = 0;
function weigh() {
  // A collection frees buffers in the background, and the next one waits for that.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  heldMb = Math.max(heldMb, (heapUsed + external) / 1e6);
}
setInterval(weigh, 50).unref();

let deltas = 0;
const turn = command.send(input.prompt);
try {
  for await (const event of turn) if (event instanceof TextDeltaEvent && ++deltas % 20 === 0) await setTimeout(1);
} catch {
  // The report names the error.
}
const { status, code, stderr } = await turn.catch((error) => error);
await command.stop();
weigh();
console.log(JSON.stringify({ outcome: status ?? code, deltas, stderrLength: stderr?.length, heldMb }));
