import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execSpawner } from '@activecli/remote';
import { expect, it } from 'vitest';
import { AGENTS, OLDEST, play, worldOf } from './agents.js';

const rules = {
  deny: [{ command: 'touch denied' }, { read: '**/*.pem' }],
  allow: [{ command: 'touch' }, { command: 'env' }, { command: 'cat' }, { command: 'grep' }],
};

it.each(AGENTS.filter((agent) => agent !== OLDEST))(
  "the host's rules hold on $name for files that only the far side has",
  async (agent) => {
    const world = await worldOf(agent, { files: { 'keys/a.pem': 'KEY plover', 'notes.txt': 'heron' } });
    symlinkSync('keys/a.pem', world.path('harmless'));
    const near = join(world.root, 'near');
    mkdirSync(near);
    const enter = 'mount --bind "$0" "$1" && shift && exec "$@"';
    const spawner = execSpawner(['unshare', '-rm', 'sh', '-c', enter, world.workspace, near]);
    const lines = ['touch allowed && cat notes.txt', 'env touch denied', 'cat keys/*', 'grep -r KEY .'];
    const steps = [...lines.map((line) => agent.run(line)), agent.read(join(near, 'harmless')), agent.search('KEY')];
    await play(world.widget({ rules, spawner, workingDirectory: near }), steps);

    expect(['allowed', 'denied'].map((name) => existsSync(world.path(name)))).toEqual([true, false]);
    expect(['heron', 'plover'].map(world.wasSent)).toEqual([true, false]);
  },
);
