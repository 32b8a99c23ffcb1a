import { EventEmitter } from 'node:events';
import { PassThrough } from 'node:stream';
import { expect, it, onTestFinished } from 'vitest';
import { createWidgetRuntime } from '../src/runtime/runtime.js';

/** A runtime on an agent in memory, whose first prompt tries a command. `verdict` is what the gate makes of that. */
function tryingCommand(options) {
  let onVerdict = (_verdict) => {};
  const verdict = new Promise((resolve) => {
    onVerdict = resolve;
  });
  const call = { kind: 'execute', toolUseId: 'a', toolName: 'Bash', input: { command: 'make' }, paths: [] };
  const connect = (host) => ({
    handshake: async () => host.reportMode(host.options.permissionMode),
    prompt: () => new Promise(() => host.judge(call).then(onVerdict)),
  });
  const spawner = () => {
    const child = Object.assign(new EventEmitter(), { stdin: new PassThrough(), stdout: new PassThrough() });
    const kill = (signal) => child.stdout.end(() => child.emit('exit', null, signal));
    return Object.assign(child, { kill });
  };
  const launch = () => ({ executable: 'agent', args: [] });
  const adapter = { name: 'Agent', protectedPaths: [], capabilities: { steer: true }, launch, connect };
  const runtime = createWidgetRuntime(adapter, { spawner, ...options });
  onTestFinished(() => runtime.stop());
  return { runtime, verdict };
}

it('holds a run to rules that a listener applies while the run is being queued', async () => {
  const { runtime, verdict } = tryingCommand({ permissionMode: 'bypassPermissions' });
  runtime.onUpdate(({ type }) => type === 'prompt' && runtime.setPermissions('plan', { now: true }));
  runtime.run({ prompt: 'Hello' });

  expect(await verdict).toMatchObject({ action: 'refuse' });
});

it('does not give steered text rules that were chosen after it', async () => {
  const { runtime, verdict } = tryingCommand({ permissionMode: 'plan' });
  void runtime.steer('Hello');
  runtime.setPermissions('bypassPermissions');

  expect(await verdict).toMatchObject({ action: 'refuse' });
});

it('keeps a run under tighter rules when looser ones follow', async () => {
  const { runtime, verdict } = tryingCommand({ permissionMode: 'bypassPermissions' });
  runtime.run({ prompt: 'Hello' });
  runtime.setPermissions('plan', { now: true });
  runtime.setPermissions('bypassPermissions', { now: true });

  expect(await verdict).toMatchObject({ action: 'refuse' });
});
