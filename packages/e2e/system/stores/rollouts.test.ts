import { execFileSync, spawn } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CODEX, machines, rewindTo } from './machines.js';

function compressAll({ home }) {
  const sessions = join(home, '.codex/sessions');
  const names = readdirSync(sessions, { recursive: true }).filter((name) => name.endsWith('.jsonl'));
  execFileSync('zstd', ['-q', '--rm', ...names], { cwd: sessions });
}

describe.for([
  ['here', {}],
  ['behind a spawner', { spawner: spawn }],
])("Codex's rollouts %s", ([, shared]) => {
  test('are joined to the store when they are compressed: ahead, the same and behind', async () => {
    const [a, b, c] = await machines(CODEX, 3, shared);
    const local = a.open(null, { store: null });
    for (const mark of ['one', 'undone']) await local.send(`mark-${mark}`);
    await rewindTo(local, 'undone');
    await local.stop();
    const id = local.sessionId;
    for (const [machine, mark] of [
      [a, 'two'],
      [a, 'three'],
      [b, 'four'],
      [a, 'five'],
      [c, 'six'],
    ]) {
      if (machine === a) compressAll(a);
      await machine.say(mark, id);
    }

    expect(c.heard()).toEqual(['one', 'two', 'three', 'four', 'five', 'six']);
    expect([a.heard(), a.kept]).toEqual([c.heard().slice(0, -1), []]);
  });

  test('may be longer than maxLineBytes, and a save reads only what is new', async () => {
    const [a] = await machines(CODEX, 1, shared);
    let received = 0;
    const tap = (direction, line) => {
      if (direction === 'received') received += line.length;
    };
    const command = a.open(null, { maxLineBytes: 200_000, tap });
    for (let turn = 0; turn < 5; turn++) await command.send(`mark-${turn} ${'x '.repeat(turn === 0 ? 1 : 20_000)}`);
    await command.stop();
    await command.start();
    received = 0;
    await command.send('mark-last');

    expect(a.heard()).toEqual(['0', '1', '2', '3', '4', 'last']);
    expect(received).toBeLessThan(100_000);
  });
});
