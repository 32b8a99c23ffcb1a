// Starts a CLI on a far side, reports that it is ready, and waits to be killed.
import { ClaudeAdapter } from '@activecli/adapter-claude';
import { execSpawner, sshSpawner } from '@activecli/remote';
import { Command } from '@activecli/session';

const { executable, options, ssh, exec } = JSON.parse(process.argv[2]);
const spawner = ssh ? sshSpawner(ssh) : execSpawner(exec);
const command = new Command(new ClaudeAdapter({ executable }), { ...options, spawner });
await command.start();
process.send({ pid: command.pid });
