import { GenericEvent } from '@activecli/events';
import { expect, it } from 'vitest';
import { ActiveCliError } from '../src/index.js';
import { memoryAgent } from './support/memory-agent.js';

it('keeps its message in JSON', () => {
  const json = JSON.parse(JSON.stringify(new ActiveCliError('exited', 'It ended.', { exitCode: 3 })));
  expect(json).toMatchObject({ name: 'ActiveCliError', code: 'exited', message: 'It ended.', exitCode: 3 });
});

it.each([
  ['an object with no prototype', () => Object.create(null)],
  ['an error whose message is a symbol', () => Object.assign(new Error(), { message: Symbol('odd') })],
  ['a proxy that refuses everything', () => new Proxy({}, { getPrototypeOf: () => expect.unreachable() })],
])('reports a gate and a subscriber that throw %s', async (_, make) => {
  const fail = () => {
    throw make();
  };
  const { command, nextPrompt, errors } = memoryAgent(undefined, { gate: fail });
  command.subscribe(fail);
  command.send('Hello');
  const { host } = await nextPrompt();
  host.emit(new GenericEvent({}));

  expect(await host.judge({ kind: 'execute', toolUseId: 'a', input: {}, paths: [] })).toMatchObject({
    action: 'refuse',
  });
  expect(errors.map(({ code }) => code)).toEqual(['callback_failed', 'callback_failed']);
});
