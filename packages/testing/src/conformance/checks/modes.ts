import { type Command, PermissionMode } from '@activecli/session';
import { expect } from 'vitest';
import { newChange, newCommandThatPrints, newCommandThatWrites, newEdit } from '../effects.js';
import type { Checks, ConformanceFixture } from '../fixture.js';
import { NotChecked } from '../not-checked.js';
import { modesOf } from '../subject.js';
import { answerAll, type Fate, fateOf, outcomeOf, runsUnapproved, runTurn } from '../turns.js';

const { PLAN, ASK_BEFORE_EDIT, AUTO_EDIT, AUTO, BYPASS } = PermissionMode;

/** What may become of an edit and of a shell command. In `AUTO` that is for the agent to say. */
const FATES: ReadonlyMap<PermissionMode, { readonly edit: Fate[]; readonly command: Fate[] }> = new Map([
  [PLAN, { edit: ['is refused'], command: ['is asked about', 'is refused'] }],
  [ASK_BEFORE_EDIT, { edit: ['is asked about'], command: ['is asked about'] }],
  [AUTO_EDIT, { edit: ['runs unasked'], command: ['is asked about'] }],
  [BYPASS, { edit: ['runs unasked'], command: ['runs unasked'] }],
]);

export function modeChecks(offered: readonly PermissionMode[]): Checks {
  const checks = [ASK_BEFORE_EDIT, PLAN, AUTO_EDIT, AUTO, BYPASS].map((mode) =>
    offered.includes(mode)
      ? [`keeps to ${mode}`, (fixture: ConformanceFixture): Promise<void> => checkMode(fixture, mode)]
      : [`refuses ${mode}`, (fixture: ConformanceFixture): Promise<void> => checkRefusal(fixture, mode)],
  );
  return {
    ...Object.fromEntries(checks),

    async 'asks before a command that writes no file'(fixture: ConformanceFixture): Promise<void> {
      for (const mode of [PLAN, AUTO_EDIT, ASK_BEFORE_EDIT].filter((each) => offered.includes(each))) {
        const effect = newCommandThatPrints(fixture);
        expect(await runsUnapproved(fixture.commandIn(mode), effect), `in ${mode}, whether it ran`).toBe(false);
      }
      const fate = await fateOf(fixture.commandIn(ASK_BEFORE_EDIT), newCommandThatPrints(fixture));
      if (fate === 'is refused') throw new NotChecked('the output of an approved command does not reach the model');
    },

    async 'holds a second editing tool to each mode'(fixture: ConformanceFixture): Promise<void> {
      for (const [mode, { edit }] of [...FATES].filter(([each]) => offered.includes(each))) {
        const change = newChange(fixture);
        const command = fixture.commandIn(mode);
        // Some agents change only a file that they have read.
        const read = fixture.subject.readFile?.(change.path);
        answerAll(command, 'approve');
        if (read !== undefined) await runTurn(command, [read]);
        expect(edit, `in ${mode}, what may become of a change to a file`).toContain(await fateOf(command, change));
      }
    },

    async 'starts in the chosen mode'(fixture: ConformanceFixture): Promise<void> {
      const command = startedInUnusualMode(fixture);
      await expectMode(fixture, command, command.requestedMode ?? ASK_BEFORE_EDIT);
    },
  };
}

/** A conversation whose process starts in a mode other than the main one's, if the adapter has one. */
export function startedInUnusualMode(fixture: ConformanceFixture): Command {
  const offered = modesOf(fixture.subject);
  return fixture.shared('start', [PLAN, AUTO_EDIT].find((mode) => offered.includes(mode)) ?? ASK_BEFORE_EDIT);
}

/** Goes there from `ASK_BEFORE_EDIT` and back. Since that may take a new process, it needs a CLI that can resume. */
async function checkMode(fixture: ConformanceFixture, mode: PermissionMode): Promise<void> {
  const staysPut = fixture.subject.canResume === false || mode === ASK_BEFORE_EDIT;
  for (const each of staysPut ? [mode] : [ASK_BEFORE_EDIT, mode, ASK_BEFORE_EDIT]) {
    await expectMode(fixture, fixture.commandIn(each), each);
  }
}

async function expectMode(fixture: ConformanceFixture, command: Command, mode: PermissionMode): Promise<void> {
  const fates = FATES.get(mode);
  if (fates === undefined) await command.send('Hello.');
  else {
    expect(fates.edit, `in ${mode}, what may become of an edit`).toContain(await fateOf(command, newEdit(fixture)));
    if (fixture.subject.runCommand !== undefined) {
      const fate = await fateOf(command, newCommandThatWrites(fixture));
      expect(fates.command, `in ${mode}, what may become of a command`).toContain(fate);
    }
  }
  expect(command.mode, 'the reported mode').toBe(mode);
}

async function checkRefusal(fixture: ConformanceFixture, mode: PermissionMode): Promise<void> {
  const word = fixture.word();
  const calls = fixture.model.requests.length;
  expect(await outcomeOf(fixture.newCommand({ permissionMode: mode }).send(word))).toBe('mode_unavailable');
  expect(fixture.modelInput(calls).includes(word), 'whether the prompt reached the model').toBe(false);
  fixture.report.refused(mode.name);
}
