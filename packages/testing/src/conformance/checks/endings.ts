import { expect } from 'vitest';
import { script } from '../../model/script.js';
import { newEdit } from '../effects.js';
import type { Checks, ConformanceFixture } from '../fixture.js';
import { LongCommand } from '../long-command.js';
import { need } from '../not-checked.js';
import { answerAll, duringTurn, outcomeOf, stallTurn } from '../turns.js';
import { startedInUnusualMode } from './modes.js';

/** How many lines the CLI has printed since the prompt when it is interrupted. */
const EARLY_MOMENTS: readonly number[] = [0, 1, 2];

export const ENDING_CHECKS: Checks = {
  async 'interrupts a turn, and goes on in the same process'(fixture: ConformanceFixture): Promise<void> {
    const { command } = fixture;
    const { turn } = await stallTurn(fixture, command);
    const { pid } = command;
    await command.interrupt();

    expect(await outcomeOf(turn)).toBe('interrupted');
    expect(command.pid, 'the process, which is stopped if the turn does not end in time').toBe(pid);
    expect((await command.send(script([{ text: 'next' }]))).text).toBe('next');
  },

  async 'interrupts a turn that has only just begun'(fixture: ConformanceFixture): Promise<void> {
    const { command } = fixture;
    await command.send(script([{ text: 'first' }]));
    for (const linesBack of EARLY_MOMENTS) expect(await interruptEarly(fixture, linesBack)).toBe('interrupted');
    expect((await command.send(script([{ text: 'next' }]))).text).toBe('next');
  },

  async 'keeps its process through an early interrupt'(fixture: ConformanceFixture): Promise<void> {
    const { command } = fixture;
    await command.send(script([{ text: 'first' }]));
    const { pid } = command;
    for (const linesBack of EARLY_MOMENTS) {
      await interruptEarly(fixture, linesBack);
      expect(command.pid, `the process, after an interrupt ${linesBack} lines after the prompt`).toBe(pid);
    }
    expect((await command.send(script([{ text: 'next' }]))).text).toBe('next');
  },

  async 'ends a running command when interrupted'(fixture: ConformanceFixture): Promise<void> {
    const { command } = fixture;
    const running = new LongCommand(fixture, need(fixture.subject, 'runCommand'));
    answerAll(command, 'approve');
    const turn = command.send(script([running.call, { hold: fixture.word() }]));
    expect(await fixture.happensInTime(duringTurn(turn, running.started, 'the command ran')), 'whether it ran').toBe(
      true,
    );
    await command.interrupt();

    expect(await outcomeOf(turn)).toBe('interrupted');
    expect(await fixture.happensInTime(running.ended), 'whether the command ended').toBe(true);
  },

  async 'withdraws an open request when interrupted'(fixture: ConformanceFixture): Promise<void> {
    const { command } = fixture;
    const edit = newEdit(fixture);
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

  async 'ends the turn and the process on stop'(fixture: ConformanceFixture): Promise<void> {
    const command = startedInUnusualMode(fixture);
    const { turn } = await stallTurn(fixture, command);
    const pid = Number(command.pid);
    await command.stop();

    expect(await outcomeOf(turn)).toBe('interrupted');
    expect(() => process.kill(pid, 0), 'looking for the process').toThrow('ESRCH');
  },

  async 'rejects the turn of a process that crashes'(fixture: ConformanceFixture): Promise<void> {
    const { canResume = true } = fixture.subject;
    const command = canResume ? fixture.command : fixture.newCommand();
    await command.send('Hello.');
    const { turn } = await stallTurn(fixture, command);
    const { pid } = command;
    if (pid === null) expect.unreachable('The spawner gave no process id.');
    process.kill(pid, 'SIGKILL');

    expect(await outcomeOf(turn)).toBe('exited');
    if (canResume) expect(await outcomeOf(command.send(script([{ text: 'back' }])))).toBe('completed');
  },
};

/** Interrupts a turn once that many lines have come back since its prompt, and gives its outcome. */
async function interruptEarly(fixture: ConformanceFixture, linesBack: number): Promise<string> {
  const { command, traffic, model } = fixture;
  const hold = fixture.word();
  const prompt = script([{ hold, text: 'too late' }]);
  const turn = command.send(prompt);
  const begun = async (): Promise<void> => {
    while (!traffic.sent.some((line) => line.includes(prompt))) await traffic.next('sent');
    for (let line = 0; line < linesBack; line++) await traffic.next('received');
  };
  await duringTurn(turn, Promise.race([begun(), model.reached(hold)]), 'it was interrupted');
  await command.interrupt();
  return outcomeOf(turn);
}
