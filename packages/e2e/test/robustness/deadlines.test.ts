import { misbehave } from '@activecli/testing';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { fakeCommand, nextSaid, saidIn } from '../support/fake.js';
import { isRunning } from '../support/processes.js';

const HOUR = 3_600_000;

// The processes are real and the host's clock is not, so a slow machine can't trip a deadline.
beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }));
afterEach(() => void vi.useRealTimers());

/** Moves the clock on, and lets what was due run. */
async function pass(ms) {
  await vi.advanceTimersByTimeAsync(ms);
  await new Promise((resolve) => setImmediate(resolve));
}

/** A tap, and a promise that resolves when it sees that text sent. */
function watchFor(text) {
  let tap;
  const sent = new Promise((resolve) => {
    tap = (direction, line) => direction === 'sent' && line.includes(text) && resolve();
  });
  return { tap, sent };
}

describe('requestTimeoutMs', () => {
  it('ends a handshake that is never answered, and the process', async () => {
    const { tap, sent } = watchFor('initialize');
    const command = fakeCommand({ requestTimeoutMs: 5000, tap }, { ignores: ['initialize'] });
    const turn = command.send('Hello');
    await sent;
    const { pid } = command;
    await pass(4999);
    expect(command.pid).toBe(pid);
    await pass(1);

    await expect(turn).rejects.toMatchObject({ code: 'timeout', message: expect.stringContaining('handshake') });
    expect(command.pid).toBeNull();
  });

  it('ends a control request that is never answered, and the conversation goes on', async () => {
    const { tap, sent } = watchFor('set_model');
    const command = fakeCommand({ requestTimeoutMs: 5000, tap }, { ignores: ['set_model'] });
    await command.start();
    const change = command.setModel('other').catch((error) => error);
    await sent;
    await pass(5000);

    expect(await change).toMatchObject({ code: 'timeout' });
    expect((await command.send('again')).text).toBe('again');
  });

  it('replaces a process that does not confirm a change of mode', async () => {
    const { tap, sent } = watchFor('set_permission_mode');
    const options = { permissionMode: 'auto_edit', requestTimeoutMs: 5000, tap };
    const command = fakeCommand(options, { ignores: ['set_permission_mode'] });
    await command.send('Hello');
    const { pid } = command;
    command.setPermissions('plan');
    const turn = command.send('again');
    await sent;
    await pass(5000);

    expect([(await turn).text, command.mode.name, isRunning(pid)]).toEqual(['again', 'plan', false]);
  });

  it('stops a process that does not answer an interrupt, and queued turns go on', async () => {
    const command = fakeCommand({ requestTimeoutMs: 5000 }, { ignores: ['interrupt'] });
    const [turn, next] = [command.send(misbehave([{ say: 'working' }, 'hang'])), command.send('again')];
    await nextSaid(command);
    const { pid } = command;
    await Promise.all([command.interrupt(), pass(5000)]);

    expect([(await turn).status, isRunning(pid)]).toEqual(['interrupted', false]);
    expect((await next).text).toBe('again');
  });
});

describe('idleTimeoutMs', () => {
  const SILENCE = misbehave([{ say: 'working' }, 'hang']);

  it('ends a turn that goes silent, and the next one works', async () => {
    const command = fakeCommand({ idleTimeoutMs: 5000 });
    const turn = command.send(SILENCE);
    await nextSaid(command);
    await pass(5000);

    await expect(turn).rejects.toMatchObject({ code: 'timeout', message: expect.stringContaining('idleTimeoutMs') });
    expect((await command.send('again')).text).toBe('again');
  });

  it('is off by default', async () => {
    const command = fakeCommand();
    const turn = command.send(SILENCE);
    await nextSaid(command);
    await pass(24 * HOUR);
    await command.interrupt();

    expect((await turn).result.endReason).toBe('interrupted');
  });

  it('does not run between turns, or while the host owes an answer', async () => {
    const command = fakeCommand({ idleTimeoutMs: 60_000 });
    command.onPermission((request) => pass(HOUR).then(() => request.approve()));
    await command.send('Hello');
    const { pid } = command;
    await pass(HOUR);

    expect(await saidIn(command.send(misbehave([{ ask: 'Bash' }])))).toEqual(['allow']);
    expect(command.pid).toBe(pid);
  });

  it('does not run while a slow loop holds the CLI up', async () => {
    const command = fakeCommand({ idleTimeoutMs: 60_000 });
    const turn = command.send(misbehave([{ deltas: 20, size: 1_000_000 }]));
    let [received, read] = [0, 0];
    const congested = new Promise((resolve) => command.subscribe(() => ++received === 2 && resolve()));
    for await (const _ of turn) if (read++ === 0) await congested.then(() => pass(600_000));

    expect([(await turn).status, read]).toEqual(['completed', 22]);
  });
});
