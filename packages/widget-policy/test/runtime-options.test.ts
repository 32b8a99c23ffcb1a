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
