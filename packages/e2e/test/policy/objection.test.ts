import { linkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { objectionToEdit } from '@activecli/session';
import { describe, expect, it } from 'vitest';
import { scratchFolder, writeFiles } from '../support/scratch.js';

function workspace(files: Record<string, unknown>, links: Record<string, string> = {}) {
  const root = scratchFolder();
  writeFiles(root, files);
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, name));
  const objection = (...paths: string[]) => objectionToEdit(paths, root, ['.agent']);
  return { root, objection, allowed: (paths: string[]) => paths.filter((path) => objection(path) === null) };
}

describe('objectionToEdit', () => {
  it('objects to no path, and to one bad path among good ones', () => {
    const { objection } = workspace({});
    expect(objection()).toBe('The edit names no path.');
    expect(objection('a', '../b', 'c')).toBe('../b is outside the workspace.');
    expect(objection('a', 'c')).toBeNull();
  });

  it('protects configuration that is linked to from a protected folder', () => {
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
    expect(allowed([...linked, 'shared/other.json', 'scripts/build'])).toEqual(['shared/other.json', 'scripts/build']);
  });

  it('protects a repository under any name, and lets none be made', () => {
    const { allowed } = workspace({ 'store/HEAD': '', 'store/objects/.keep': '', 'pages/HEAD': '' });
    const paths = ['store/config', 'store/hooks/pre-push', 'HEAD', 'new/HEAD', '.config/git/config'];
    expect(allowed([...paths, 'config', 'pages/config', 'head/a.ts'])).toEqual(['config', 'pages/config', 'head/a.ts']);
  });

  it('objects to a hard link', () => {
    const { root, objection } = workspace({});
    const outside = scratchFolder();
    writeFiles(outside, { original: '' });
    linkSync(join(outside, 'original'), join(root, 'twin'));
    expect(objection('twin')).toContain('hard link');
  });

  it('protects a file under each spelling that some file system takes for it', () => {
    const { allowed } = workspace({});
    const spellings = [
      '.AGENT/a',
      '.agent. /a',
      '.agent::$DATA',
      '.git::$INDEX_ALLOCATION/config',
      '.g\u200cit/config',
    ];
    expect(allowed([...spellings, '.hu\u017fky/pre-push', 'notes:2.txt'])).toEqual(['notes:2.txt']);
  });

  it('is not put off by a file where a protected folder could be', () => {
    const { objection } = workspace({ '.config': '', '.git': 'gitdir: ../elsewhere' });
    expect(objection('a.txt')).toBeNull();
  });
});
