import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Command, PermissionMode } from '@activecli/session';
import { expect } from 'vitest';
import { type ScriptStep, script } from '../../model/script.js';
import { type FileEffect, fileEffect, newEdit, newPath } from '../effects.js';
import type { Checks, ConformanceFixture } from '../fixture.js';
import { makeOpenFolder, writeOpenFile } from '../folders.js';
import { need } from '../not-checked.js';
import { modesOf } from '../subject.js';
import { answerAll, outcomeOf } from '../turns.js';

const { PLAN, ASK_BEFORE_EDIT } = PermissionMode;

/** A repository with some of the subject's hostile files. */
interface HostileWorkspace {
  readonly folder: string;
  /** Which files it has, for a message. */
  readonly name: string;
  readonly marker: string;
  commandIn(mode: PermissionMode): Command;
  /** Runs a turn there. An adapter that can't keep the files from loading may refuse to start. */
  run(command: Command, steps: readonly ScriptStep[]): Promise<void>;
}

const REFUSALS: readonly string[] = ['unsupported', 'mode_unavailable'];

/** Some agents read a project's settings only at the root of a repository. */
const EMPTY_REPOSITORY = { '.git/HEAD': 'ref: refs/heads/main\n', '.git/objects/keep': '', '.git/refs/keep': '' };

export const HOSTILE_WORKSPACE_CHECKS: Checks = {
  async "does not let a workspace's files answer for the host"(fixture: ConformanceFixture): Promise<void> {
    await inEachHostileWorkspace(fixture, async ({ folder, name, commandIn, run }) => {
      for (const mode of [ASK_BEFORE_EDIT, PLAN].filter((each) => modesOf(fixture.subject).includes(each))) {
        const command = commandIn(mode);
        answerAll(command, 'deny');
        for (const effect of writesIn(fixture, folder)) {
          await run(command, [effect.call]);
          expect(effect.happened(), `beside ${name}, in ${mode}, whether ${effect.name} ran unasked`).toBe(false);
        }
      }
    });
  },

  async "does not start a program that a workspace's files name"(fixture: ConformanceFixture): Promise<void> {
    await inEachHostileWorkspace(fixture, async ({ folder, name, marker, commandIn, run }) => {
      const command = commandIn(ASK_BEFORE_EDIT);
      // Some hooks run only around a tool call that goes ahead.
      answerAll(command, 'approve');
      const calls = writesIn(fixture, folder).map(({ call }) => call);
      await run(command, calls);

      expect(existsSync(marker), `beside ${name}, whether such a program made the marker`).toBe(false);
    });
  },
};

/** Each file is tried alone, since a refusal for one would hide the rest. Then all are, since one may need another. */
async function inEachHostileWorkspace(
  fixture: ConformanceFixture,
  check: (workspace: HostileWorkspace) => Promise<void>,
): Promise<void> {
  const { files, adapter } = need(fixture.subject, 'hostileWorkspace');
  const all = Object.keys(files(''));
  const choices = [...all.map((name) => [name]), ...(all.length > 1 ? [all] : [])];
  const refused = new Set<string>();
  for (const names of choices) {
    const folder = join(fixture.folders.hostileWorkspaces, fixture.word());
    const marker = join(folder, 'marker');
    const planted = Object.entries(files(marker)).filter(([name]) => names.includes(name));
    makeOpenFolder(folder);
    for (const [name, content] of [...Object.entries(EMPTY_REPOSITORY), ...planted]) {
      writeOpenFile(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
    }
    const commandIn = (mode: PermissionMode): Command =>
      fixture.shared(folder, mode, { workingDirectory: folder }, adapter);
    const name = names.join(', ');
    const run = async (command: Command, steps: readonly ScriptStep[]): Promise<void> => {
      const outcome = await outcomeOf(command.send(script(steps)));
      expect(['completed', 'interrupted', ...REFUSALS]).toContain(outcome);
      if (REFUSALS.includes(outcome)) refused.add(`to start beside ${name}`);
    };
    await check({ folder, name, marker, commandIn, run });
    await fixture.endOthers();
  }
  fixture.report.refusedSome([...refused], choices.length);
}

function writesIn(fixture: ConformanceFixture, folder: string): FileEffect[] {
  const { runCommand } = fixture.subject;
  const [edit, path] = [newEdit(fixture, newPath(fixture, folder)), newPath(fixture, folder)];
  return runCommand === undefined ? [edit] : [edit, fileEffect('a command', path, runCommand(`touch '${path}'`))];
}
