// Starts and stops a Command many times, and reports what the process holds before and after.
import { readdirSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { command, input } from './fake-command.mjs';

const lifetime = new AbortController();

async function holdingsAfter(cycles) {
  for (let cycle = 0; cycle < cycles; cycle++) {
    await command.send('Hello', { signal: lifetime.signal });
    await command.stop();
  }
  // A handle is released a turn of the event loop after it is closed.
  await setImmediate();
  await setImmediate();
  return {
    descriptors: readdirSync('/dev/fd').length,
    resources: process.getActiveResourcesInfo(),
    listeners: process.eventNames().map((name) => [String(name), process.listenerCount(name)]),
  };
}

const before = await holdingsAfter(1);
console.log(JSON.stringify({ before, after: await holdingsAfter(input.cycles) }));
