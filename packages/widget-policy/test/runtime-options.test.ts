import { expect, it } from 'vitest';
import { createWidgetRuntime } from '../src/node.js';

const adapter = { name: 'Agent', protectedPaths: [], launch: expect.unreachable, connect: expect.unreachable };
const invalid = (text) => expect.objectContaining({ code: 'invalid_option', message: expect.stringContaining(text) });

it.each([
  [null, 'must be an object'],
  [{ permissionMode: 'ask_before_edit' }, 'not "ask_before_edit"'],
  [{ permissionPolicy: { shell: 'deny' } }, 'not "shell"'],
  [{ policy: { fileEdit: 'deny' } }, 'no option "policy"'],
  [{ onDecision: 'audit.log' }, 'onDecision must be a function'],
])('createWidgetRuntime refuses %j', (options, text) => {
  expect(() => createWidgetRuntime(adapter, options)).toThrow(invalid(text));
});

it.each([
  ['Fix it', 'must be an object'],
  [{}, 'must be a string'],
  [{ prompt: ' ' }, 'empty'],
  [{ prompt: 'Fix it', permissionMode: 'Plan' }, 'not "Plan"'],
  [{ prompt: 'Fix it', permissionMode: null }, 'not null'],
  [{ prompt: 'Fix it', mode: 'plan' }, 'no option "mode"'],
  [{ prompt: 'Fix it', literal: false }, 'no option "literal"'],
  [{ prompt: 'Fix it', permissionPolicy: { bash: true } }, 'permissionPolicy.bash'],
])('run refuses %j', (options, text) => {
  expect(() => createWidgetRuntime(adapter).run(options)).toThrow(invalid(text));
});

it.each([
  ['run', [{ prompt: 'Fix it', signal: true }], 'signal must be'],
  ['run', [{ prompt: 'Fix it', images: 'a.png' }], 'images must be'],
  ['steer', ['Stop', { literal: false }], 'no option "literal"'],
  ['steer', ['Stop', null], 'must be an object'],
  ['steer', ['Stop', { images: 'a.png' }], 'images must be'],
  ['setPermissions', ['plan', { immediately: true }], 'no option "immediately"'],
  ['setPermissions', ['plan', { now: 'yes' }], 'now must be true or false'],
  ['setPermissions', ['plan', { permissionPolicy: 'deny' }], 'permissionPolicy must be an object'],
  ['setPermissions', [], 'needs a mode'],
  ['rewind', ['id', { file: true }], 'rewind'],
])('%s refuses %j', async (method, args, text) => {
  await expect(async () => createWidgetRuntime(adapter)[method](...args)).rejects.toEqual(invalid(text));
});
