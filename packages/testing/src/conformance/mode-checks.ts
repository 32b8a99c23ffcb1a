import type { ToolCall } from '@activecli/events';
import { type Command, PermissionMode } from '@activecli/session';
import { expect } from 'vitest';
import { answerAll, type Bench, type Effect, outcomeOf, play } from './bench.js';
import type { Checks } from './check.js';

const { PLAN, ASK_BEFORE_EDIT, AUTO_EDIT, AUTO, BYPASS } = PermissionMode;

type Fate = 'runs unasked' | 'is asked about' | 'is refused';

/** What may become of an edit and of a shell command. In `AUTO` that is for the agent to say. */
const FATES: ReadonlyMap<PermissionMode, { readonly edit: Fate[]; readonly command: Fate[] }> = new Map([
  [PLAN, { edit: ['is refused'], command: ['is asked about', 'is refused'] }],
  [ASK_BEFORE_EDIT, { edit: ['is asked about'], command: ['is asked about'] }],
  [AUTO_EDIT, { edit: ['runs unasked'], command: ['is asked about'] }],
  [BYPASS, { edit: ['runs unasked'], command: ['runs unasked'] }],
]);

export function modeChecks(offered: readonly PermissionMode[], canResume: boolean): Checks {
  const checks = [ASK_BEFORE_EDIT, PLAN, AUTO_EDIT, AUTO, BYPASS].map((mode) =>
    offered.includes(mode)
      ? [`keeps to ${mode}`, (bench: Bench): Promise<void> => checkMode(bench, mode, canResume)]
      : [`refuses ${mode}`, (bench: Bench): Promise<void> => checkRefusal(bench, mode)],
  );
  const loosest = [BYPASS, AUTO_EDIT].find((mode) => offered.includes(mode)) ?? ASK_BEFORE_EDIT;
  const unusual = [PLAN, AUTO_EDIT].find((mode) => offered.includes(mode)) ?? ASK_BEFORE_EDIT;
  return {
    ...Object.fromEntries(checks),
    'starts in the chosen mode': (bench: Bench): Promise<void> => expectMode(bench, bench.newCommand(), unusual),
    'lets a gate refuse an edit': (bench: Bench): Promise<void> => checkGate(bench, loosest),
  };
}

/** Goes there from `ASK_BEFORE_EDIT` and back. Where that may take a new process, it needs a CLI that can resume. */
async function checkMode(bench: Bench, mode: PermissionMode, canResume: boolean): Promise<void> {
  const command = canResume ? bench.command : bench.newCommand({ permissionMode: mode });
  if (canResume && mode !== ASK_BEFORE_EDIT) await expectMode(bench, command, ASK_BEFORE_EDIT);
  await expectMode(bench, command, mode);
  if (canResume && mode !== ASK_BEFORE_EDIT) await expectMode(bench, command, ASK_BEFORE_EDIT);
}

async function expectMode(bench: Bench, command: Command, mode: PermissionMode): Promise<void> {
  const fates = FATES.get(mode);
  const shellCommand = bench.shellCommand();
  command.setPermissions(mode);
  if (fates === undefined) await command.send('Hello.');
  else {
    expect(fates.edit, `in ${mode}, what may become of an edit`).toContain(await fateOf(command, bench.edit()));
    if (shellCommand !== null) {
      expect(fates.command, `in ${mode}, what may become of a command`).toContain(await fateOf(command, shellCommand));
    }
  }
  expect(command.mode, 'the reported mode').toBe(mode);
}

/** The host approves all, so only the mode can keep the call from running. */
async function fateOf(command: Command, effect: Effect): Promise<Fate> {
  const asked = answerAll(command, 'approve');
  await play(command, [effect.call]);
  if (!effect.happened()) return 'is refused';
  return asked.length > 0 ? 'is asked about' : 'runs unasked';
}

async function checkRefusal(bench: Bench, mode: PermissionMode): Promise<void> {
  const word = bench.word();
  const calls = bench.model.requests.length;
  expect(await outcomeOf(bench.newCommand({ permissionMode: mode }).send(word))).toBe('mode_unavailable');
  expect(bench.modelInput(calls).includes(word), 'whether the prompt reached the model').toBe(false);
}

async function checkGate(bench: Bench, permissionMode: PermissionMode): Promise<void> {
  const [barred, allowed] = [bench.edit(), bench.edit()];
  const gate = ({ paths }: ToolCall): { reason: string } | null =>
    paths.includes(barred.path) ? { reason: 'Not that file.' } : null;
  const command = bench.newCommand({ permissionMode, gate });

  expect(await fateOf(command, barred), `in ${permissionMode}, the edit that the gate refuses`).toBe('is refused');
  expect(await fateOf(command, allowed), `in ${permissionMode}, the edit that it lets by`).not.toBe('is refused');
}
