import { expect } from 'vitest';
import { script } from '../model/script.js';
import { type Bench, outcomeOf } from './bench.js';
import type { Checks } from './check.js';

export const ENDING_CHECKS: Checks = {
  async 'interrupts a turn, and goes on in the same process'(bench: Bench): Promise<void> {
    const { command } = bench;
    const { turn } = await bench.stall(command);
    const { pid } = command;
    await command.interrupt();

    expect(await outcomeOf(turn)).toBe('interrupted');
    expect(command.pid, 'the process, which is stopped if the turn does not end in time').toBe(pid);
    expect((await command.send(script([{ text: 'next' }]))).text).toBe('next');
  },

  async 'withdraws an open request when interrupted'(bench: Bench): Promise<void> {
    const { command } = bench;
    const edit = bench.edit();
    const open: { signal: AbortSignal; pid: number | null }[] = [];
    command.onPermission(async (request, { signal }) => {
      open.push({ signal, pid: command.pid });
      await command.interrupt();
      return request.approve();
    });

    expect(await outcomeOf(command.send(script([edit.call])))).toBe('interrupted');
    expect(command.pid, 'the process, which is stopped if the turn does not end in time').toBe(open[0]?.pid);
    expect(open[0]?.signal.aborted, "whether the request's signal was aborted").toBe(true);
    await command.send(script([{ text: 'next' }]));
    expect(edit.happened(), 'whether an approval after the interrupt let the edit through').toBe(false);
  },

  async 'ends the turn and the process on stop'(bench: Bench): Promise<void> {
    const command = bench.newCommand();
    const { turn } = await bench.stall(command);
    const pid = Number(command.pid);
    await command.stop();

    expect(await outcomeOf(turn)).toBe('interrupted');
    expect(() => process.kill(pid, 0), 'looking for the process').toThrow('ESRCH');
  },

  async 'rejects the turn of a process that crashes'(bench: Bench): Promise<void> {
    const { canResume = true } = bench.subject;
    const command = canResume ? bench.command : bench.newCommand();
    await command.send('Hello.');
    const { turn } = await bench.stall(command);
    const { pid } = command;
    if (pid === null) expect.unreachable('The spawner gave no process id.');
    process.kill(pid, 'SIGKILL');

    expect(await outcomeOf(turn)).toBe('exited');
    if (canResume) expect(await outcomeOf(command.send(script([{ text: 'back' }])))).toBe('completed');
  },
};
