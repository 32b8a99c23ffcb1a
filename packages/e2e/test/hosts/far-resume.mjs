// Resumes from a store on a far side, with a secret in its own environment. Prints all that its spawner was given.
import { ClaudeAdapter } from '@activecli/adapter-claude';
import { CodexAdapter } from '@activecli/adapter-codex';
import { execSpawner, fileStore } from '@activecli/remote';
import { Command } from '@activecli/session';

const { agent, executable, options, store, secret } = JSON.parse(process.argv[2]);
process.env.ON_HOST = secret;
const far = execSpawner(['env', '-i', `PATH=${process.env.PATH}`]);
const given = [];
const spawn = (...call) => given.push(call) && far(...call);
const command = new Command(new (agent === 'Codex' ? CodexAdapter : ClaudeAdapter)({ executable }), {
  ...options,
  inheritEnv: undefined,
  spawner: Object.assign(spawn, { remote: far.remote }),
  store: fileStore(store),
  resume: true,
});
await command.send('Which word?');
await command.stop();
console.log(JSON.stringify(given));
