import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execSpawner } from '@activecli/remote';
import { describe, expect, it } from 'vitest';
import { processesIn } from '../../test/support/leftovers.js';
import { writeFiles } from '../../test/support/scratch.js';
import { FAR_SIDES } from '../remote/far-sides.js';
import { AGENTS, ASKING, CLAUDE, COPILOT, noticesOf, play, worldOf } from './agents.js';

/** A far side on which the workspace and the home are these, while the host has empty folders at the same paths. */
function farSideOf(world) {
  const near = { home: join(world.root, 'near-home'), workspace: join(world.root, 'near') };
  for (const folder of Object.values(near)) mkdirSync(folder);
  const enter = 'mount --bind "$0" "$1" && mount --bind "$2" "$3" && shift 3 && exec "$@"';
  const mounts = [world.workspace, near.workspace, world.home, near.home];
  const spawner = execSpawner(['unshare', '-rm', 'sh', '-c', enter, ...mounts]);
  const env = Object.fromEntries(
    Object.entries(world.options.env).map(([name, value]) => [name, value.replace(world.home, near.home)]),
  );
  return { near, options: { ...ASKING, spawner, env, workingDirectory: near.workspace } };
}

describe.each(AGENTS)('$name on a far side', (agent) => {
  it("is kept from that side's workspace, gets its instructions, and follows that side's record of trust", async () => {
    const world = await worldOf(agent, { files: { [agent.instructions]: 'Mention herons.' } });
    writeFiles(world.workspace, agent.program(`touch ${join(world.outside, 'ran')}`));
    const { near, options } = farSideOf(world);
    const hasRun = () => existsSync(join(world.outside, 'ran'));
    const command = world.command(options);
    const told = await noticesOf(command.send('Hello')).catch((error) => [error.message]);
    await command.stop();

    expect([told, hasRun()]).toEqual([[expect.stringContaining('trustWorkspace: true')], false]);
    expect([world.wasSent('Mention herons.'), processesIn(near.workspace)]).toEqual([agent !== COPILOT, []]);

    agent.trust?.({ ...world, workspace: near.workspace });
    await world.command(options, agent.trust ? {} : { trustWorkspace: true }).send('Hello');
    await expect.poll(hasRun, { timeout: 30_000 }).toBe(true);
  });

  it('reads through no link that only that side has', async () => {
    const world = await worldOf(agent, { files: { 'notes.txt': 'heron', '.env': 'KEY=egret' } });
    symlinkSync(world.outside, world.path('link'));
    const { near, options } = farSideOf(world);
    const reads = ['notes.txt', 'link/away.txt'].map((name) => agent.read(join(near.workspace, name)));
    await play(world.widget({ ...options, permissionMode: 'acceptEdits' }), [...reads, agent.search('KEY')]);

    expect(['heron', 'egret'].map(world.wasSent)).toEqual([true, false]);
  });
});

it.each(FAR_SIDES)('a workspace %s is read with the tools that are there', async (_, start) => {
  const files = {
    '.claude/rules/a b.md': 'Mention ibises.',
    'CLAUDE.md': '\ufeffMention 왜가리.',
    ...CLAUDE.projectRule('deny', 'mkdir'),
  };
  const [{ spawner }, world] = [await start(), await worldOf(CLAUDE, { files })];
  const notices = await noticesOf(world.command({ ...ASKING, spawner }).send('Hello'));

  expect(['Mention ibises.', 'Mention 왜가리.'].map(world.wasSent)).toEqual([true, true]);
  expect(notices).toEqual([expect.stringContaining('.claude/settings.json')]);
});
