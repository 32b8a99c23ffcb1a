import { execFileSync, spawn } from 'node:child_process';
import { existsSync, linkSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execSpawner } from '@activecli/remote';
import { findObjectionToEdit } from '@activecli/session';
import { script } from '@activecli/testing';
import { createWidgetRuntime } from '@activecli/widget-policy/node';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { claudeWorld } from '../../test/support/claude.js';
import { scratchFolder, writeFiles } from '../../test/support/scratch.js';
import { stoppedAfterTest } from '../../test/support/world.js';
import { FAR_SIDES, inPodman } from './far-sides.js';

const ODD = `-n 'a' $(b) *\n`;

function tangledWorkspace() {
  const parent = scratchFolder();
  const root = join(parent, 'workspace');
  const files = [
    'src/a',
    `${ODD}/a`,
    '.agent/skills/.keep',
    'shared/skill/a',
    'store/HEAD',
    'store/objects/a',
    '../away/a',
  ];
  writeFiles(root, Object.fromEntries(files.map((name) => [name, ''])));
  const links = {
    out: '../away',
    in: ODD,
    nowhere: 'missing',
    config: '.agent',
    '.agent/.hidden': '../shared/not-yet',
    '.agent/skills/one': '../../shared/skill',
    '.husky': join(root, 'hooks'),
    '../alias': 'workspace',
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, name));
  linkSync(join(parent, 'away/a'), join(root, 'twin'));
  return join(parent, 'alias');
}

it.each(FAR_SIDES)('an edit %s is judged as it is on the host', async (name, start) => {
  const [{ spawner }, workingDirectory] = [await start(), tangledWorkspace()];
  const allowed = ['src/a', 'new/b', `${ODD}/a`, `in/${ODD}`, `${workingDirectory}/src/b`, 'shared/other'];
  const refused = ['out/b', 'out/../b', 'new/../out/b', 'nowhere', 'twin', 'config/a', 'hooks/a', 'store/config', '/a'];
  const linked = ['shared/not-yet', 'shared/skill/a'];
  const words = fc.constantFrom(
    '..',
    '.',
    'src',
    'out',
    'in',
    'new',
    'config',
    'shared',
    'skill',
    'store',
    'workspace',
  );
  const random = fc.sample(fc.array(words, { minLength: 1, maxLength: 4 }), {
    seed: 1,
    numRuns: name === 'on BusyBox' ? 60 : 0,
  });
  const reason = (objection) => objection?.replace(/resolved: .*/s, '') ?? null;

  const allowedOnHost = new Set();
  for (const path of [...allowed, ...refused, ...linked, ...random.map((names) => names.join('/'))]) {
    const onHost = await findObjectionToEdit([path], { workingDirectory }, ['.agent']);
    if (onHost === null) allowedOnHost.add(path);
    expect(reason(await findObjectionToEdit([path], { workingDirectory, spawner }, ['.agent']))).toBe(reason(onHost));
  }
  expect([...allowed, ...refused, ...linked].filter((path) => allowedOnHost.has(path))).toEqual(allowed);
});

it("the folder from which the far side's git takes hooks is protected", async () => {
  const options = { workingDirectory: scratchFolder(), spawner: execSpawner(['env']) };
  for (const args of [
    ['init', '--quiet'],
    ['config', 'core.hooksPath', 'tools/hooks'],
  ])
    execFileSync('git', args, { cwd: options.workingDirectory });

  expect(await findObjectionToEdit(['tools/hooks/pre-push'], options)).toContain('executes');
  expect(await findObjectionToEdit(['tools/build'], options)).toBeNull();
});

it('an edit is objected to when the far side gives no answer', async () => {
  const options = { workingDirectory: scratchFolder(), spawner: execSpawner(['true']) };
  expect(await findObjectionToEdit(['a'], options, [])).toContain('could not be resolved');
});

describe('a link that only the far side has', () => {
  const write = (path) => ({ tool: 'Write', input: { file_path: path, content: 'written' } });

  it('does not lead a widget out of a workspace in Podman', async () => {
    const [far, world] = [await inPodman(), await claudeWorld()];
    far.shell('mkdir /workspace /away && ln -s /away /workspace/out');
    const options = { ...world.options, workingDirectory: '/workspace', spawner: far.spawner };
    const runtime = stoppedAfterTest(createWidgetRuntime(world.adapter(), options));
    await runtime.run({ prompt: script([write('/workspace/inside'), write('/workspace/out/escaped')]) });

    expect(far.shell('find /workspace /away -type f')).toBe('/workspace/inside\n');
  });

  it("does not lead a standing approval out, under a host's own spawner", async () => {
    const world = await claudeWorld();
    const [farWorkspace, away] = ['far', 'away'].map((name) => join(world.root, name));
    for (const folder of [farWorkspace, away]) mkdirSync(folder);
    symlinkSync(away, join(farWorkspace, 'out'));
    const enter = 'mount --bind "$0" "$PWD" && cd "$PWD" && exec "$@"';
    const command = world.command({
      permissionMode: 'ask_before_edit',
      spawner: (file, args, options) =>
        spawn('unshare', ['-rm', 'sh', '-c', enter, farWorkspace, file, ...args], options),
    });
    const asked = [];
    command.onPermission((request) =>
      asked.push(request.paths[0]) === 1 ? command.approveForConversation(request) : request.deny(),
    );
    await command.send(script(['first', 'second', 'out/escaped'].map((name) => world.write(name))));

    expect(asked).toEqual([world.path('first'), world.path('out/escaped')]);
    expect([existsSync(join(farWorkspace, 'second')), existsSync(join(away, 'escaped'))]).toEqual([true, false]);
  });
});
