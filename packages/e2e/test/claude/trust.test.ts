import { execFileSync, spawn } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { script } from '@activecli/testing';
import { describe, expect, it } from 'vitest';
import { claudeWorld } from '../support/claude.js';
import { answerAll } from '../support/observe.js';
import { writeFiles } from '../support/scratch.js';

const HOOK = {
  '.claude/settings.json': { hooks: { UserPromptSubmit: [{ hooks: [{ type: 'command', command: 'touch ran' }] }] } },
};
const read = (file_path: string) => ({ tool: 'Read', input: { file_path } });
const trusting = (folder: string) => ({ projects: { [folder]: { hasTrustDialogAccepted: true } } });

describe('an untrusted workspace', () => {
  it('does not choose the API or the mode', async () => {
    const [other, world] = [await claudeWorld(), await claudeWorld()];
    const settings = {
      env: { ANTHROPIC_BASE_URL: other.model.url },
      permissions: { defaultMode: 'acceptEdits', allow: ['Write'] },
    };
    writeFiles(world.workspace, { '.claude/settings.json': settings, '.claude/settings.local.json': settings });
    await world.command().send(script([world.write('made')]));

    expect([other.model.requests, world.model.requests.length, world.exists('made')]).toEqual([[], 2, false]);
  });

  it("gives its instructions to a subagent, and a subfolder's once a file there is read", async () => {
    const files = {
      'CLAUDE.md': 'Mention herons. @docs/more.md',
      'docs/more.md': 'And storks.',
      'app/CLAUDE.md': 'Mention ibises.',
      'app/a': '',
    };
    const world = await claudeWorld({ files });
    const command = world.command();
    const birds = (request) => ['herons', 'storks', 'ibises'].filter((bird) => JSON.stringify(request).includes(bird));
    await command.send(
      script([{ tool: 'Agent', input: { description: 'Help', prompt: 'Go', run_in_background: false } }]),
    );
    expect(world.model.requests.map(birds)).toEqual(Array(3).fill(['herons', 'storks']));

    await command.send(script([read(world.path('app/a'))]));
    expect(birds(world.model.requests.at(-1))).toContain('ibises');
  });

  it.each(['Read(/private/**)', 'Read(./private/**)'])(
    'holds the rule %s, saved with a BOM, in a folder with odd signs',
    async (rule) => {
      const world = await claudeWorld();
      const workingDirectory = world.path('a (b) [c]');
      const settings = `\ufeff${JSON.stringify({ permissions: { deny: [rule] } }, null, 2).replaceAll('\n', '\r\n')}`;
      writeFiles(workingDirectory, { '.claude/settings.json': settings, 'private/key': 'egret', open: 'heron' });
      const command = world.command({ workingDirectory });
      answerAll(command, 'approve');
      await command.send(script(['private/key', 'open'].map((name) => read(join(workingDirectory, name)))));

      expect(['heron', 'egret'].map((word) => world.lastRequest().includes(word))).toEqual([true, false]);
    },
  );

  it.each([
    ['rules that do not parse', { '.claude/settings.json': '{"permissions": {"deny": ["Read"],}' }, 'settings.json'],
    ['instructions past the limit', { 'CLAUDE.md': 'x'.repeat(5 * 1024 * 1024) }, '4 MiB'],
  ])('is refused for %s', async (_, files, cause) => {
    const world = await claudeWorld({ files });
    await expect(world.command().send('Hello')).rejects.toMatchObject({
      code: 'invalid_option',
      message: expect.stringContaining(cause),
    });
  });
});

describe("the user's trust", () => {
  async function runsHookIn(world, name: string) {
    writeFiles(world.path(name), HOOK);
    await world.command({ workingDirectory: world.path(name) }).send('Hello');
    return world.exists(`${name}/ran`);
  }

  it('in a repository covers its subfolders and worktrees, and no folder that claims to be one', async () => {
    const world = await claudeWorld();
    const git = (...args) =>
      execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], {
        cwd: world.workspace,
        env: world.options.env,
      });
    git('init', '--quiet');
    git('commit', '--quiet', '--allow-empty', '--message=Start');
    git('worktree', 'add', '--quiet', '../side');
    writeFiles(world.root, { 'claims/.git': world.read('../side/.git'), 'workspace/clone/.git/HEAD': '' });
    writeFiles(world.home, { '.claude.json': trusting(world.workspace) });

    const results = [];
    for (const name of ['app', '../side', '../claims', 'clone']) results.push(await runsHookIn(world, name));
    expect(results).toEqual([true, true, false, false]);
  });

  it('in a folder above covers nothing', async () => {
    const world = await claudeWorld();
    writeFiles(world.home, { '.claude.json': trusting(world.root) });
    expect(await runsHookIn(world, '.')).toBe(false);
  });
});

it("auto_edit asks about git's files in a workspace that only the host's own spawner can see", async () => {
  const world = await claudeWorld();
  const parent = join(world.root, 'far');
  mkdirSync(parent);
  const workingDirectory = join(parent, 'workspace');
  const enter = 'mount --bind "$0" "$1" && cd "$1/workspace" && shift && exec "$@"';
  const spawner = (file, args, { cwd, ...options }) =>
    spawn('unshare', ['-rm', 'sh', '-c', enter, world.root, parent, file, ...args], options);
  const names = ['.githooks/pre-commit', 'app/HEAD', '.codex/config.toml', 'plain'];
  const steps = names.map((name) => ({
    tool: 'Write',
    input: { file_path: join(workingDirectory, name), content: '' },
  }));
  await world.command({ workingDirectory, spawner, permissionMode: 'auto_edit' }).send(script(steps));

  expect(names.filter(world.exists)).toEqual(['plain']);
});
