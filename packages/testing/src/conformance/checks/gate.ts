import type { JsonObject, ToolCall, ToolDetail } from '@activecli/events';
import { type Command, PermissionMode, type Refusal } from '@activecli/session';
import { expect } from 'vitest';
import { script } from '../../model/script.js';
import { newCommandThatPrints, newEdit, newWrites } from '../effects.js';
import type { Checks, ConformanceFixture } from '../fixture.js';
import { loosestModeOf } from '../subject.js';
import { answerAll, fateOf, outcomeOf, runTurn } from '../turns.js';

const { PLAN, ASK_BEFORE_EDIT, AUTO_EDIT, AUTO, BYPASS } = PermissionMode;

const REFUSAL: Refusal = { reason: 'The gate refuses this.' };

export function gateChecks(offered: readonly PermissionMode[]): Checks {
  const modes = [ASK_BEFORE_EDIT, PLAN, AUTO_EDIT, AUTO, BYPASS].filter((mode) => offered.includes(mode));
  const inEachMode = modes.map((mode) => [
    `puts edits and commands through the gate in ${mode}`,
    (fixture: ConformanceFixture): Promise<void> => checkRefusals(fixture, mode),
  ]);
  return {
    "passes on a gate's cancel": checkCancel,
    ...Object.fromEntries(inEachMode),
    'lets a gate refuse an edit': checkOneFile,
    'shows a gate the detail of each call': checkDetail,
  };
}

async function checkRefusals(fixture: ConformanceFixture, mode: PermissionMode): Promise<void> {
  const command = fixture.gated(mode, () => REFUSAL);
  // An agent that decides for itself may show no calls, and its adapter must then refuse the two together.
  if (mode === AUTO && (await outcomeOf(command.send('Hello.'))).match(/mode_unavailable|unsupported/)) {
    return fixture.report.refused('a gate in auto');
  }

  const hasShell = fixture.subject.runCommand !== undefined;
  for (const effect of [...newWrites(fixture), ...(hasShell ? [newCommandThatPrints(fixture)] : [])]) {
    const asked = answerAll(command, 'approve');
    await runTurn(command, [effect.call]);

    expect(effect.happened(), `whether ${effect.name} ran`).toBe(false);
    expect(asked.length, `how often the host was asked about ${effect.name}`).toBe(0);
  }
}

async function checkOneFile(fixture: ConformanceFixture): Promise<void> {
  const mode = loosestModeOf(fixture.subject);
  const [barred, allowed] = [newEdit(fixture), newEdit(fixture)];
  const command = fixture.gated(mode, ({ paths }: ToolCall) => (paths.includes(barred.path) ? REFUSAL : null));

  expect(await fateOf(command, barred), `in ${mode}, the edit that the gate refuses`).toBe('is refused');
  expect(await fateOf(command, allowed), `in ${mode}, the edit that it lets by`).not.toBe('is refused');
}

async function checkDetail(fixture: ConformanceFixture): Promise<void> {
  const details: ToolDetail[] = [];
  const command = fixture.gated(loosestModeOf(fixture.subject), ({ detail }) => void details.push(detail));
  const [edit, shell] = newWrites(fixture);
  answerAll(command, 'approve');
  await runTurn(command, shell ? [edit.call, shell.call] : [edit.call]);

  const ofEdit = { type: 'edit', files: [expect.objectContaining({ path: edit.path })] };
  expect(details, 'the details that the gate saw').toContainEqual(expect.objectContaining(ofEdit));
  if (shell === undefined) return;
  const ofCommand = { type: 'command', command: expect.stringContaining(shell.path) };
  expect(details, 'the details that the gate saw').toContainEqual(expect.objectContaining(ofCommand));
}

/** A gate's cancel must do what the host's does: end the turn the same way, or else send the same answer. */
async function checkCancel(fixture: ConformanceFixture): Promise<void> {
  let refusal: Refusal | null = null;
  const command = fixture.gated(ASK_BEFORE_EDIT, () => refusal);
  const [denied, cancelled] = [await refuse(fixture, command, 'deny'), await refuse(fixture, command, 'cancel')];
  refusal = { ...REFUSAL, cancel: true };
  const gated = await refuse(fixture, command, 'approve');

  if (cancelled.ending !== denied.ending) {
    expect(gated.ending, "how the turn ends, beside the host's cancel").toBe(cancelled.ending);
    return;
  }
  const marks = cancelled.marks.filter((mark) => cancelled.sent.includes(mark));
  for (const mark of marks) expect(gated.sent, 'what the CLI was sent').toContain(mark);
}

/** Runs an edit that is refused. `marks` are the one-word values that its `cancel()` has and its `deny()` lacks. */
async function refuse(
  fixture: ConformanceFixture,
  command: Command,
  answer: 'approve' | 'deny' | 'cancel',
): Promise<{ ending: string; sent: string; marks: string[] }> {
  const edit = newEdit(fixture);
  const asked = answerAll(command, answer);
  fixture.traffic.clear();
  const { status, text } = await command.send(script([edit.call, { text: 'went on' }]));
  expect(edit.happened(), 'whether the file was written').toBe(false);

  const valuesOf = (json: JsonObject): string[] => JSON.stringify(json).match(/(?<=:)"\w+"/g) ?? [];
  return {
    ending: `${status}, and the model ${text.includes('went on') ? 'went on' : 'stopped'}`,
    sent: fixture.traffic.sent.join('\n'),
    marks: asked.flatMap((each) => valuesOf(each.cancel()).filter((value) => !valuesOf(each.deny()).includes(value))),
  };
}
