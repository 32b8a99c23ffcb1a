import { GenericEvent } from '@activecli/events';
import { describe, expect, it, vi } from 'vitest';
import { PermissionMode } from '../src/index.js';
import { memoryAgent } from './support/memory-agent.js';

const nextTask = () => new Promise((resolve) => setImmediate(resolve));
const rewind = async () => ({ files: [], notRestored: [] });

describe('work that was sent with no mode', () => {
  it('is not loosened by `now` while it waits', async () => {
    const { command, nextPrompt } = memoryAgent();
    command.send('first');
    command.setPermissions('bypass', { now: true });

    expect((await nextPrompt()).mode).toBe('ask_before_edit');
  });

  it('is not loosened by `now` while it runs in a mode that is none of the five', async () => {
    const switchModeNow = vi.fn(async () => {});
    const { command, nextPrompt } = memoryAgent(() => ({ switchModeNow }));
    command.send('first');
    await nextPrompt();
    command.setPermissions('auto-edit', { now: true });

    expect(switchModeNow.mock.calls).toEqual([[PermissionMode.ASK_BEFORE_EDIT]]);
  });

  it('does not pass a looser mode to steered text that misses it', async () => {
    const { command, nextPrompt } = memoryAgent(() => ({ steer: async () => {} }));
    command.send('first');
    const { finish } = await nextPrompt();
    command.setPermissions('bypass');
    await command.steer('more');
    finish();

    expect(await nextPrompt()).toMatchObject({ text: 'more', mode: 'ask_before_edit' });
  });

  it('does not run in a process that a control started in a later mode', async () => {
    const { command, nextPrompt } = memoryAgent(() => ({ setEffort: nextTask }), { exitsLate: true });
    await command.start();
    void command.stop();
    const setting = command.setEffort('low');
    command.send('queued');
    command.setPermissions('auto-edit');
    await setting;

    expect((await nextPrompt()).host.options.permissionMode).toBe(null);
  });
});

it('`now` ends a command that an approved plan left running', async () => {
  const stopTask = vi.fn(async () => {});
  const tasks = [{ id: 'server', kind: 'command', toolCallId: 'call' }];
  const members = () => ({ tasks, stopTask, switchModeNow: async () => {} });
  const { command, nextPrompt } = memoryAgent(members, { permissionMode: 'plan' });
  const turn = command.send('first');
  const { host, finish } = await nextPrompt();
  host.chooseMode(PermissionMode.ASK_BEFORE_EDIT, 'turn');
  host.reportMode(PermissionMode.ASK_BEFORE_EDIT);
  finish();
  await turn;
  command.setPermissions('plan', { now: true });

  expect(stopTask.mock.calls).toEqual([['server']]);
});

it('a control and a prompt that needs another process do not keep replacing each other', async () => {
  const members = (host) => ({
    canRun: (prompt) => prompt === host.context.prompt,
    contextUsage: () => (host.context.prompt === null ? new Promise(() => {}) : Promise.resolve({ usedTokens: 1 })),
  });
  const { command, nextPrompt, processes } = memoryAgent(members, { exitsLate: true });
  await command.start();
  const usage = command.contextUsage();
  command.send('first');

  expect([(await nextPrompt()).text, await usage, processes.length]).toEqual(['first', { usedTokens: 1 }, 2]);
});

describe('no process is started after stop()', () => {
  it('by a rewind that waits for the running turn', async () => {
    const interrupt = vi.fn();
    const { command, nextPrompt, processes } = memoryAgent(() => ({ rewind, interrupt }));
    command.send('first');
    await nextPrompt();
    const outcome = command.rewind('earlier').catch(({ code }) => code);
    await vi.waitUntil(() => interrupt.mock.calls.length);
    await command.stop();

    expect([await outcome, processes.length]).toEqual(['exited', 1]);
  });

  it('by steered text that waits for the handshake', async () => {
    const { command, processes } = memoryAgent(() => ({ steer: async () => {} }));
    command.send('first');
    const outcome = command.steer('more').catch(({ code }) => code);
    await command.stop();

    expect([await outcome, processes.length, command.state]).toEqual(['exited', 1, 'stopped']);
  });
});

it('a loop that is holding the output up can rewind its own turn', async () => {
  const line = `${JSON.stringify({ padding: 'x'.repeat(600_000) })}\n`;
  const { command, nextPrompt, processes, written } = memoryAgent((host) => ({
    rewind,
    interrupt: () => processes[0].stdout.write('{"end":true}\n'),
    receive: (message) =>
      message.end ? written[0].finish({ terminal_reason: 'aborted_streaming' }) : host.emit(new GenericEvent(message)),
  }));
  const turn = command.send('first');
  const { id } = await nextPrompt();
  for await (const _ of turn.updates()) {
    processes[0].stdout.write(line);
    await vi.waitUntil(() => processes[0].stdout.isPaused());
    await command.rewind(id);
    break;
  }

  expect((await turn).status).toBe('interrupted');
});
