// Runs under Node for Windows, in a scratch folder that the test has filled, and prints what one scenario found.
import { existsSync, mkdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { ClaudeAdapter } from '@activecli/adapter-claude';
import { Command, findObjectionToEdit } from '@activecli/session';
import { misbehave } from '@activecli/testing';

const workingDirectory = resolve('workspace');
mkdirSync(workingDirectory, { recursive: true });

function commandOn(path, adapter = new ClaudeAdapter()) {
  return new Command(adapter, { workingDirectory, env: { Path: [...path, dirname(process.execPath)].join(';') } });
}

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

const scenarios = {
  async turn() {
    const command = commandOn(['.', `"${resolve('my bin')}"`]);
    const { text } = await command.send('Hello');
    await command.stop();
    return { text, ranFromWorkspace: existsSync('workspace/ran') };
  },

  async missing() {
    const { code, message } = await commandOn(['', '.'])
      .start()
      .catch((error) => error);
    return { code, message, ranFromWorkspace: existsSync('workspace/ran') };
  },

  async stubborn(fakeCli) {
    const adapter = new ClaudeAdapter();
    const launch = adapter.launch.bind(adapter);
    adapter.launch = (...input) => {
      const { args, ...rest } = launch(...input);
      return { ...rest, executable: process.execPath, args: [fakeCli, ...args] };
    };
    const [command, errors] = [commandOn([], adapter), []];
    command.onError(({ message }) => errors.push(message));
    await command.send(misbehave(['ignore-sigterm']));
    const { pid } = command;
    const wasRunning = isRunning(pid);
    await command.stop();
    return { wasRunning, isRunning: isRunning(pid), errors };
  },

  async allowed(paths) {
    const judge = (path) => findObjectionToEdit([path.replace('ROOT', workingDirectory)], { workingDirectory });
    const objections = await Promise.all(paths.map(judge));
    return paths.filter((_, index) => objections[index] === null);
  },
};

const [name, input] = JSON.parse(Buffer.from(process.argv[2], 'hex'));
console.log(JSON.stringify(await scenarios[name](input)));
