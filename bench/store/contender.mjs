// A host that talks to Codex with a store, and prints the CPU time that each turn cost it.
import { CodexAdapter } from '../../packages/adapter-codex/dist/index.js';
import { fileStore } from '../../packages/remote/dist/index.js';
import { Command } from '../../packages/session/dist/index.js';

const { executable, options, folder, turns, warmUpTurns } = JSON.parse(process.argv[2]);
const store = fileStore(folder);

async function converse(count) {
  const command = new Command(new CodexAdapter({ executable }), { ...options, store });
  const cpuMs = [];
  for (let turn = 1; turn <= count; turn++) {
    const before = process.cpuUsage();
    await command.send(`Turn ${turn}. ${'word '.repeat(400)}`);
    const { user, system } = process.cpuUsage(before);
    cpuMs.push((user + system) / 1000);
  }
  await command.stop();
  const [{ rows }] = await store.load(command.sessionId);
  return { cpuMs, storedTurns: rows.filter(({ payload }) => payload.type === 'task_complete').length };
}

// Otherwise the early turns would pay for compiling, and flatter the late ones.
await converse(warmUpTurns);
console.log(JSON.stringify(await converse(turns)));
