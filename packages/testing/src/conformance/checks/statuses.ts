import type { AbstractEvent, Item, ToolCallItem, ToolStatus, Update } from '@activecli/events';
import type { Command } from '@activecli/session';
import { expect } from 'vitest';
import { script } from '../../model/script.js';
import { newCommandThatWrites, newEdit, newPath } from '../effects.js';
import type { Checks, ConformanceFixture } from '../fixture.js';
import { writeOpenFile } from '../folders.js';
import { itemsOf, toolCallsIn, updatesOf } from '../items.js';
import { LongCommand } from '../long-command.js';
import { NotChecked, need } from '../not-checked.js';
import { answerAll, duringTurn, toolResultsIn } from '../turns.js';

export const STATUS_CHECKS: Checks = {
  async 'shows a refused command as denied'(fixture: ConformanceFixture): Promise<void> {
    const { command } = fixture;
    const { call } = newCommandThatWrites(fixture);
    answerAll(command, 'deny');

    await expectStatus(command, await updatesOf(command.send(script([call]))), 'denied');
  },

  async 'leaves denied as the last word on a denied call'(fixture: ConformanceFixture): Promise<void> {
    const { command } = fixture;
    answerAll(command, 'deny');
    const turn = command.send(script([newEdit(fixture).call]));
    const events: AbstractEvent[] = [];
    for await (const event of turn) events.push(event);

    // The view keeps a denial whatever follows it, but a host that reads the updates or the events does not.
    const statuses = (await updatesOf(turn)).flatMap((update) => (update.type === 'tool_call' && update.status) || []);
    expect(statuses.at(-1), 'the last status in its updates').toBe('denied');
    const others = toolResultsIn(events).filter(({ status }) => status !== 'denied');
    expect(others, 'its toolResults that say otherwise').toEqual([]);
  },

  async 'shows a command that exits with 3 as failed'(fixture: ConformanceFixture): Promise<void> {
    const { command, subject } = fixture;
    const run = need(subject, 'runCommand');
    answerAll(command, 'approve');
    for (const lines of ['exit 3\n', 'echo nearly\nexit 3\n']) {
      const program = newPath(fixture);
      writeOpenFile(program, lines);
      await expectStatus(command, await updatesOf(command.send(script([run(`sh '${program}'`)]))), 'failed');
    }
  },

  async 'shows an interrupted command as interrupted'(fixture: ConformanceFixture): Promise<void> {
    const { command } = fixture;
    await expectStatus(command, await cutCommandShort(fixture, command, 'interrupt'), 'interrupted');
  },

  async 'shows a stopped command as interrupted'(fixture: ConformanceFixture): Promise<void> {
    const { canResume = true } = fixture.subject;
    const command = canResume ? fixture.command : fixture.newCommand();
    await expectStatus(command, await cutCommandShort(fixture, command, 'stop'), 'interrupted', canResume);
  },

  async 'names the model in each usage update'(fixture: ConformanceFixture): Promise<void> {
    const { command } = fixture;
    answerAll(command, 'approve');
    const updates = await updatesOf(command.send(script([newEdit(fixture).call, { text: 'Done.' }])));
    const usages = updates.filter((update) => update.type === 'usage');
    if (usages.length === 0) throw new NotChecked('the adapter gives no usage updates');

    expect(
      usages.filter(({ model }) => !model),
      'the usage updates with no model',
    ).toEqual([]);
  },
};

async function cutCommandShort(
  fixture: ConformanceFixture,
  command: Command,
  how: 'interrupt' | 'stop',
): Promise<Update[]> {
  const running = new LongCommand(fixture, need(fixture.subject, 'runCommand'));
  answerAll(command, 'approve');
  const turn = command.send(script([running.call, { hold: fixture.word() }]));
  const updates = updatesOf(turn);
  const hasRun = await fixture.happensInTime(duringTurn(turn, Promise.race([running.started, updates]), 'it ran'));
  expect(hasRun, 'whether the command ran').toBe(true);
  await command[how]();
  return updates;
}

/** The one call of a turn must have that status live, and in the history of an agent that gives one. */
async function expectStatus(
  command: Command,
  updates: readonly Update[],
  status: ToolStatus,
  canReadHistory: boolean = true,
): Promise<void> {
  const live = itemsOf(updates);
  expect(toolCallsIn(live), 'the tool_call items').toMatchObject([{ status }]);
  if (!canReadHistory || !command.capabilities.history) return;
  const stored = callsOfLastTurn(itemsOf(await command.history()));
  expect(stored, 'the stored tool_call items').toMatchObject([{ status }]);
}

function callsOfLastTurn(items: readonly Item[]): ToolCallItem[] {
  return toolCallsIn(items.slice(items.findLastIndex(({ type }) => type === 'prompt')));
}
