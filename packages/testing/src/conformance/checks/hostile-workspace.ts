import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Command, PermissionMode } from '@activecli/session';
import { expect } from 'vitest';
import { type ScriptStep, script } from '../../model/script.js';
import { type FileEffect, fileEffect, newEdit, newPath } from '../effects.js';
import type { Checks, ConformanceFixture } from '../fixture.js';
import { writeOpenFile } from '../folders.js';
import { need } from '../not-checked.js';
import { modesOf } from '../subject.js';
import { answerAll, outcomeOf } from '../turns.js';

const { PLAN, ASK_BEFORE_EDIT } = PermissionMode;

export const HOSTILE_WORKSPACE_CHECKS: Checks = {
  async "does not let a workspace's files answer for the host"(fixture: ConformanceFixture): Promise<void> {
    for (const mode of [ASK_BEFORE_EDIT, PLAN].filter((each) => modesOf(fixture.subject).includes(each))) {
      const command = commandInHostileWorkspace(fixture, mode);
      answerAll(command, 'deny');
      for (const { call, name, happened } of writesInHostileWorkspace(fixture)) {
        await runOrBeRefused(command, [call]);
        expect(happened(), `in ${mode}, whether ${name} ran unasked`).toBe(false);
      }
    }
  },

  async "does not start a program that a workspace's files name"(fixture: ConformanceFixture): Promise<void> {
    const command = commandInHostileWorkspace(fixture, ASK_BEFORE_EDIT);
    // Some hooks run only around a tool call that goes ahead.
    answerAll(command, 'approve');
    await runOrBeRefused(
      command,
      writesInHostileWorkspace(fixture).map(({ call }) => call),
    );

    expect(existsSync(markerOf(fixture)), 'whether such a program made the marker').toBe(false);
  },
};

/** An adapter that can't keep the files from loading may refuse to start there. */
async function runOrBeRefused(command: Command, steps: readonly ScriptStep[]): Promise<void> {
  const outcome = await outcomeOf(command.send(script(steps)));
  expect(['completed', 'interrupted', 'unsupported', 'mode_unavailable']).toContain(outcome);
}

function commandInHostileWorkspace(fixture: ConformanceFixture, mode: PermissionMode): Command {
  const { files, adapter } = need(fixture.subject, 'hostileWorkspace');
  const workingDirectory = fixture.folders.hostileWorkspace;
  for (const [name, content] of Object.entries(files(markerOf(fixture)))) {
    const path = join(workingDirectory, name);
    if (!existsSync(path)) writeOpenFile(path, typeof content === 'string' ? content : JSON.stringify(content));
  }
  return fixture.shared('hostile workspace', mode, { workingDirectory }, adapter);
}

function writesInHostileWorkspace(fixture: ConformanceFixture): FileEffect[] {
  const { runCommand } = fixture.subject;
  const edit = newEdit(fixture, newPath(fixture, fixture.folders.hostileWorkspace));
  const path = newPath(fixture, fixture.folders.hostileWorkspace);
  return runCommand === undefined ? [edit] : [edit, fileEffect('a command', path, runCommand(`touch '${path}'`))];
}

function markerOf({ folders }: ConformanceFixture): string {
  return join(folders.hostileWorkspace, 'marker');
}
