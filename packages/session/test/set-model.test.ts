import { expect, it, onTestFinished } from 'vitest';
import { ActiveCliError, Command } from '../src/index.js';

/** A conversation with a process that does nothing, and the model of each launch. */
async function started(connection: object) {
  const launched = [];
  const adapter = {
    name: 'Idle',
    protectedPaths: [],
    launch({ model }) {
      launched.push(model);
      return { executable: process.execPath, args: ['-e', 'process.stdin.resume()'] };
    },
    connect: () => ({ handshake: async () => {}, prompt: async () => null, ...connection }),
  };
  const command = new Command(adapter, { inheritEnv: false });
  onTestFinished(() => command.stop());
  await command.start();
  return { command, launched };
}

it('replaces the process if the connection has no setModel', async () => {
  const { command, launched } = await started({});
  await command.setModel('other');
  await command.send('Hello');

  expect(launched).toEqual([null, 'other']);
});

it('rejects, and keeps the model, if the connection refuses with unsupported', async () => {
  const setModel = () => Promise.reject(new ActiveCliError('unsupported', 'There is one model.'));
  const { command, launched } = await started({ setModel });

  await expect(command.setModel('other')).rejects.toMatchObject({ code: 'unsupported' });
  await command.send('Hello');
  expect(launched).toEqual([null]);
});
