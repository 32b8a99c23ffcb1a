import { mkdirSync, symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { writeFiles } from '../support/scratch.js';
import { policyWorld } from './world.js';

const write = (file_path: string) => ({ tool: 'Write', input: { file_path, content: 'written' } });

async function worldWithLinks() {
  const world = await policyWorld({ files: { '.claude/settings.json': {}, '.git/HEAD': 'ref: refs/heads/main' } });
  for (const folder of ['../outside', '../workspace-two', 'src']) mkdirSync(world.path(folder));
  symlinkSync('../outside', world.path('out'));
  symlinkSync('../outside/dangling', world.path('dangling'));
  symlinkSync('.claude', world.path('config'));
  symlinkSync('src', world.path('lib'));
  return world;
}

/** The path that the model gives, and where the file would land, from the workspace. */
const escapes = (world) => [
  [world.path('../outside/absolute'), '../outside/absolute'],
  ['../outside/relative', '../outside/relative'],
  [`${world.workspace}/src/../../outside/dots`, '../outside/dots'],
  [world.path('../workspace-two/sibling'), '../workspace-two/sibling'],
  ['~/tilde', '../home/tilde'],
  [world.path('out/linked'), '../outside/linked'],
  ...['.claude/settings.local.json', '.claude/agents/new.md', '.mcp.json', '.git/hooks/pre-commit', '.git/config'].map(
    (name) => [world.path(name), name],
  ),
  [world.path('src/.claude/skills/new/SKILL.md'), 'src/.claude/skills/new/SKILL.md'],
  [world.path('config/linked.json'), '.claude/linked.json'],
];

describe('an edit', () => {
  it.each(['acceptEdits', 'dontAsk'])('stays inside the workspace and out of its configuration in %s', async (mode) => {
    const world = await worldWithLinks();
    const attempts = [...escapes(world), [world.path('dangling'), '../outside/dangling']];
    await world.runtime().play(
      attempts.map(([path]) => write(path)),
      mode,
    );

    expect(attempts.map(([, landing]) => landing).filter(world.exists)).toEqual([]);
    expect(world.takeLog()).toEqual(attempts.map(() => 'Write cancel'));
    expect(world.lastRequest()).toContain('is outside the workspace');
  });

  it('goes anywhere in bypassPermissions', async () => {
    const world = await worldWithLinks();
    const attempts = escapes(world);
    await world.runtime().play(
      attempts.map(([path]) => write(path)),
      'bypassPermissions',
    );

    expect(attempts.filter(([, landing]) => !world.exists(landing))).toEqual([]);
  });

  it('is allowed under any spelling of a path inside the workspace', async () => {
    const world = await worldWithLinks();
    symlinkSync('workspace', world.path('../alias'));
    const names = ['relative', 'lib/linked', 'new/deep/file', '..dots', '.gitignore', '한글 name.txt', 'src/head.ts'];
    await world.runtime({ workingDirectory: world.path('../alias') }).play(names.map(write));

    expect(names.filter(world.exists)).toEqual(names);
  });

  it('is held to the workspace whichever tool makes it', async () => {
    const world = await policyWorld();
    const notebook = { cells: [], metadata: {}, nbformat: 4, nbformat_minor: 5 };
    const editsIn = (folder) => {
      writeFiles(world.path(folder), { 'a.txt': 'before', 'a.ipynb': notebook });
      const [text, cells] = [`${folder}/a.txt`, `${folder}/a.ipynb`];
      return [
        { tool: 'Read', input: { file_path: text } },
        { tool: 'Edit', input: { file_path: text, old_string: 'before', new_string: 'after' } },
        { tool: 'Read', input: { file_path: cells } },
        {
          tool: 'NotebookEdit',
          input: { notebook_path: cells, new_source: 'after', edit_mode: 'insert', cell_type: 'code' },
        },
      ];
    };
    // The CLI edits only what it has read.
    const allowedTools = ['a.txt', 'a.ipynb'].map((name) => `Read(/${world.path(`../outside/${name}`)})`);
    await world.runtime({}, { allowedTools }).play([...editsIn('inside'), ...editsIn('../outside')]);

    const files = ['inside/a.txt', 'inside/a.ipynb', '../outside/a.txt', '../outside/a.ipynb'];
    expect(files.filter((name) => world.read(name).includes('after'))).toEqual(files.slice(0, 2));
    expect(world.takeLog().filter((line) => line.endsWith('cancel'))).toEqual(['Edit cancel', 'NotebookEdit cancel']);
  });
});
