import { execFileSync } from 'node:child_process';
import { linkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { findObjectionToEdit } from '@activecli/session';
import { PROTECTED_PATHS } from '@activecli/session/adapter';
import { describe, expect, it } from 'vitest';
import { scratchFolder, writeFiles } from '../support/scratch.js';

function workspace(files: Record<string, unknown>, links: Record<string, string> = {}) {
  const root = scratchFolder();
  writeFiles(root, files);
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, name));
  const objection = (...paths: string[]) => findObjectionToEdit(paths, { workingDirectory: root }, ['.agent']);
  const allowed = async (paths: string[]) => {
    const objections = await Promise.all(paths.map((path) => objection(path)));
    return paths.filter((_, index) => objections[index] === null);
  };
  return { root, objection, allowed };
}

describe('findObjectionToEdit', () => {
  it('objects to no path, and to one bad path among good ones', async () => {
    const { objection } = workspace({});
    expect(await objection()).toBe('The edit names no path.');
    expect(await objection('a', '../b', 'c')).toBe('../b is outside the workspace.');
    expect(await objection('a', 'c')).toBeNull();
  });

  it('protects configuration that is linked to from a protected folder', async () => {
    const { allowed } = workspace(
      { '.agent/skills/.keep': '', '.git/hooks/.keep': '', 'shared/skill/SKILL.md': '', 'scripts/hook': '' },
      {
        '.agent/settings.json': '../shared/not-yet.json',
        '.agent/skills/one': '../../shared/skill',
        '.git/hooks/pre-commit': '../../scripts/hook',
        '.husky': 'husky',
      },
    );
    const linked = ['shared/not-yet.json', 'shared/skill/SKILL.md', 'scripts/hook', 'husky/pre-push'];
    expect(await allowed([...linked, 'shared/other.json', 'scripts/build'])).toEqual([
      'shared/other.json',
      'scripts/build',
    ]);
  });

  it('protects a repository under any name, and lets none be made', async () => {
    const { allowed } = workspace({ 'store/HEAD': '', 'store/objects/.keep': '', 'pages/HEAD': '' });
    const paths = ['store/config', 'store/hooks/pre-push', 'HEAD', 'new/HEAD', '.config/git/config'];
    expect(await allowed([...paths, 'config', 'pages/config', 'head/a.ts'])).toEqual([
      'config',
      'pages/config',
      'head/a.ts',
    ]);
  });

  it('protects the folder from which git is set to take hooks, from a subfolder too', async () => {
    const { root, allowed } = workspace({ 'app/keep': '' });
    for (const args of [
      ['init', '--quiet'],
      ['config', 'core.hooksPath', 'app/tools/hooks'],
    ])
      execFileSync('git', args, { cwd: root });

    expect(await allowed(['app/tools/hooks/pre-push', 'app/tools/build'])).toEqual(['app/tools/build']);
    expect(await findObjectionToEdit(['tools/hooks/pre-push'], { workingDirectory: join(root, 'app') })).toContain(
      'git',
    );
  });

  it('protects the configuration that a variable names, and no other folder of that name', async () => {
    const { root } = workspace({});
    const env = {
      CLAUDE_CONFIG_DIR: join(root, 'config'),
      CODEX_HOME: 'state/codex',
      XDG_CONFIG_HOME: join(root, '..'),
    };
    const paths = ['config/settings.json', 'state/codex/config.toml', 'src/config/a.ts', 'state/other'];
    const objections = await Promise.all(
      paths.map((path) => findObjectionToEdit([path], { workingDirectory: root, env })),
    );

    expect(objections.map((objection) => objection === null)).toEqual([false, false, true, true]);
  });

  it('protects each name of its list at any depth, with no list given', async () => {
    const { root } = workspace({});
    for (const path of PROTECTED_PATHS.flatMap((name) => [name, `app/${name}`])) {
      expect(await findObjectionToEdit([path], { workingDirectory: root }), path).toContain('executes');
    }
  });

  it('objects to a hard link', async () => {
    const { root, objection } = workspace({});
    const outside = scratchFolder();
    writeFiles(outside, { original: '' });
    linkSync(join(outside, 'original'), join(root, 'twin'));
    expect(await objection('twin')).toContain('hard link');
  });

  it('protects a file under each spelling that some file system takes for it', async () => {
    const { allowed } = workspace({});
    const spellings = [
      '.AGENT/a',
      '.agent. /a',
      '.agent::$DATA',
      '.git::$INDEX_ALLOCATION/config',
      '.g\u200cit/config',
    ];
    expect(await allowed([...spellings, '.hu\u017fky/pre-push', 'notes:2.txt'])).toEqual(['notes:2.txt']);
  });

  it('is not put off by a file where a protected folder could be', async () => {
    const { objection } = workspace({ '.config': '', '.git': 'gitdir: ../elsewhere' });
    expect(await objection('a.txt')).toBeNull();
  });
});
