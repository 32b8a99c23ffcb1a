// Runs a turn on an agent that asks without end, while the host's gate or handler never answers.
import { fileURLToPath } from 'node:url';
import { AcpAdapter } from '@activecli/adapter-acp';
import { Command } from '@activecli/session';

const { waitsIn } = JSON.parse(process.argv[2]);
const args = [fileURLToPath(new URL('flooding-agent.mjs', import.meta.url))];
const signals = [];
const never = () => new Promise(() => {});
const command = new Command(new AcpAdapter({ executable: process.execPath, args, modes: { ask_before_edit: 'ask' } }), {
  inheritEnv: false,
  ...(waitsIn === 'gate' && { gate: never }),
});
command.onUpdate(() => {});
command.onPermission((_, { signal }) => signals.push(signal) && never());
const { code, message } = await command.send('Hello.').catch((error) => error);
await command.stop();
console.log(JSON.stringify({ code, message, stillOpen: signals.filter(({ aborted }) => !aborted).length }));
