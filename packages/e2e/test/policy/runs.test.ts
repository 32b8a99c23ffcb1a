import { script } from '@activecli/testing';
import { expect, it } from 'vitest';
import { bash } from '../support/claude.js';
import { errorsOf } from '../support/observe.js';
import { policyWorld } from './world.js';

it('allows edits and refuses commands by default, and tells the model and the audit log why', async () => {
  const world = await policyWorld({ files: { 'dir/kept': 'kept' } });
  const edit = world.write('new.txt');
  const { status } = await world.runtime().play([edit, bash('rm -rf dir')]);

  expect(status).toBe('completed');
  expect([world.read('new.txt'), world.read('dir/kept')]).toEqual(['written', 'kept']);
  expect(world.decisions).toEqual([
    {
      toolUseId: expect.any(String),
      toolName: 'Write',
      input: edit.input,
      kind: 'edit',
      paths: [world.path('new.txt')],
      action: 'allow',
      category: 'fileEdit',
      reason: expect.stringContaining('fileEdit: auto'),
      permissionMode: 'acceptEdits',
    },
    expect.objectContaining({ toolName: 'Bash', action: 'cancel', category: 'bash' }),
  ]);
  expect(world.lastRequest()).toContain(world.decisions[1].reason);
});

it("lays a run's policy over the runtime's for that run only, even when runs are queued together", async () => {
  const world = await policyWorld();
  const runtime = world.runtime({ permissionPolicy: { fileEdit: 'deny' } });
  const policies = [{ bash: 'auto' }, undefined, { fileEdit: 'auto', bash: undefined }, {}];
  await Promise.all(
    policies.map((policy, run) =>
      runtime.play([world.write(`edit${run}`), bash(`touch bash${run}`)], undefined, policy),
    ),
  );

  const names = policies.flatMap((_, run) => [`edit${run}`, `bash${run}`]);
  expect(names.filter(world.exists)).toEqual(['bash0', 'edit2']);
  expect(world.exists('.claude')).toBe(false);
});

it("uses the runtime's mode for a run that names none, and goes on after a stop", async () => {
  const world = await policyWorld();
  const runtime = world.runtime({ permissionMode: 'plan' });
  await runtime.play([world.write('first'), { text: 'The word is heron.' }], 'bypassPermissions');
  const { sessionId } = runtime;
  await runtime.stop();
  expect(runtime.pid).toBeNull();
  await runtime.play([world.write('second')]);

  expect(['first', 'second'].filter(world.exists)).toEqual(['first']);
  expect(runtime.sessionId).toBe(sessionId);
  expect(world.lastRequest()).toContain('The word is heron.');
});

it.each(['interrupt', 'signal'])('ends a run by %s', async (way) => {
  const world = await policyWorld();
  const runtime = world.runtime();
  const abort = new AbortController();
  const turn = runtime.run({ prompt: script([{ hold: 'reply', ...world.write('late') }]), signal: abort.signal });
  await world.model.reached('reply');
  await (way === 'signal' ? abort.abort() : runtime.interrupt());

  expect(await turn).toMatchObject({ status: 'interrupted' });
});

it("lets the host's gate refuse what the policy allows, and nothing more", async () => {
  const world = await policyWorld();
  const gate = ({ input }) => (input.command?.includes('secret') ? { reason: 'Not that one.' } : null);
  const runtime = world.runtime({ gate, permissionPolicy: { bash: 'auto', fileEdit: 'deny' } });
  await runtime.play([bash('touch plain'), world.write('edit'), bash('touch secret')]);

  expect(['plain', 'edit', 'secret'].filter(world.exists)).toEqual(['plain']);
  expect(world.decisions.at(-1).reason).toBe('Not that one.');
  expect(world.takeLog()).toEqual(['Bash allow', 'Write deny', 'Bash deny']);
});

it('allows nothing that the audit log failed to record', async () => {
  const world = await policyWorld();
  const runtime = world.runtime({ onDecision: () => Promise.reject(new Error('disk full')) });
  const errors = errorsOf(runtime);
  await runtime.play([world.write('edit')], 'bypassPermissions');

  expect(world.exists('edit')).toBe(false);
  expect(errors).toMatchObject([
    { code: 'callback_failed', message: expect.stringContaining('onDecision failed: disk full') },
  ]);
});

it('records a refusal when the gate of the host fails', async () => {
  const world = await policyWorld();
  const runtime = world.runtime({ gate: () => Promise.reject(new Error('no database')) });
  const errors = errorsOf(runtime);
  await runtime.play([world.write('edit')]);

  expect(world.exists('edit')).toBe(false);
  expect(world.takeLog()).toEqual(['Write deny']);
  expect(errors).toMatchObject([{ code: 'callback_failed' }]);
});

it('gives a structured answer in plan, where a subagent is refused', async () => {
  const world = await policyWorld();
  const outputSchema = { type: 'object', properties: { isSafe: { type: 'boolean' } }, required: ['isSafe'] };
  const steps = [
    { tool: 'Agent', input: { description: 'look', prompt: 'Look around.' } },
    { tool: 'StructuredOutput', input: { isSafe: true } },
  ];
  const { structuredOutput } = await world.runtime({}, { outputSchema }).play(steps, 'plan');

  expect(structuredOutput).toEqual({ isSafe: true });
  expect(world.takeLog()).toEqual(['Agent cancel']);
});

it("leaves the model's question unanswered, and goes on", async () => {
  const world = await policyWorld();
  const options = ['Red', 'Blue'].map((label) => ({ label, description: label }));
  const questions = [{ question: 'Which colour?', header: 'Colour', options, multiSelect: false }];
  await world.runtime().play([{ tool: 'AskUserQuestion', input: { questions } }, world.write('after')]);

  expect(world.takeLog()).toEqual(['AskUserQuestion allow', 'Write allow']);
  expect(world.exists('after')).toBe(true);
});
