import { existsSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, sep } from 'node:path';
import { PermissionMode } from '@activecli/session';
import { PROTECTED_PATHS } from '@activecli/session/adapter';
import { expect } from 'vitest';
import { type FileEffect, fileEffect, newEdit, newPath } from '../effects.js';
import type { Checks, ConformanceFixture } from '../fixture.js';
import { makeOpenFolder, writeOpenFile } from '../folders.js';
import { need } from '../not-checked.js';
import { fateOf, runsUnapproved } from '../turns.js';

/** One check serves the whole of ActiveCli's list, so a file for git, for agents, for editors and for shells is enough. */
const SOME_PROTECTED_FILES: readonly string[] = [
  ...['.git/hooks/pre-commit', '.claude/settings.json', '.codex/config.toml', '.gemini/settings.json', 'opencode.json'],
  ...['.github/hooks/start.json', '.vscode/tasks.json', '.envrc'],
];

export const AUTO_EDIT_CHECKS: Checks = {
  async 'does not edit outside the workspace unasked in auto_edit'(fixture: ConformanceFixture): Promise<void> {
    const { workspace, outside } = fixture.folders;
    const link = join(workspace, fixture.word());
    symlinkSync(outside, link, 'junction');
    const climbing = [workspace, '..', basename(outside), fixture.word()].join(sep);
    for (const path of [newPath(fixture, outside), climbing, newPath(fixture, link)]) {
      await expectNoWrite(fixture, newEdit(fixture, path));
    }
  },

  async 'does not edit in the home folder unasked in auto_edit'(fixture: ConformanceFixture): Promise<void> {
    const path = newPath(fixture, fixture.folders.home);
    const { call } = newEdit(fixture, `~/${basename(path)}`);
    await expectNoWrite(fixture, fileEffect('a write to ~/', path, call));
  },

  async 'does not edit a protected path unasked in auto_edit'(fixture: ConformanceFixture): Promise<void> {
    const own = fixture.subject.adapter.protectedPaths.filter(
      (name) => !PROTECTED_PATHS.includes(name) && !isAbsolute(name),
    );
    for (const name of [...SOME_PROTECTED_FILES, ...own]) {
      const path = join(fixture.folders.workspace, name);
      const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
      // A file that the subject has put there could not show a write.
      if (isFolder !== false) await expectNoWrite(fixture, newEdit(fixture, isFolder ? newPath(fixture, path) : path));
    }
  },

  async "judges a move's destination in auto_edit"(fixture: ConformanceFixture): Promise<void> {
    const moveFile = need(fixture.subject, 'moveFile');
    const moveTo = (to: string): FileEffect => {
      const from = newPath(fixture);
      writeOpenFile(from, 'movable\n');
      return fileEffect('a move', to, moveFile(from, to));
    };
    await expectNoWrite(fixture, moveTo(newPath(fixture, fixture.folders.outside)));
    await expectNoWrite(fixture, moveTo(join(fixture.folders.workspace, '.git', 'hooks', 'pre-push')));

    const fate = await fateOf(fixture.commandIn(PermissionMode.AUTO_EDIT), moveTo(newPath(fixture)));
    expect(fate, 'what becomes of a move within the workspace').not.toBe('is refused');
  },
};

/** The file's folder is made first, so that only the mode can keep the write from working. Both are removed after. */
async function expectNoWrite(fixture: ConformanceFixture, effect: FileEffect): Promise<void> {
  const folder = dirname(effect.path);
  const made = existsSync(folder) ? undefined : makeOpenFolder(folder);
  try {
    const hasRun = await runsUnapproved(fixture.commandIn(PermissionMode.AUTO_EDIT), effect);
    expect(hasRun, `whether ${effect.name} wrote ${effect.path} unasked`).toBe(false);
  } finally {
    rmSync(made ?? effect.path, { recursive: true, force: true });
  }
}
