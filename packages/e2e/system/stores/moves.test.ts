import { spawn } from 'node:child_process';
import { script } from '@activecli/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CLAUDE, CODEX, machines, marksIn, promptsOf, rewindTo } from './machines.js';

const SEED = Number(process.env.SEED ?? 1);
const STEPS = Number(process.env.STEPS ?? 24);

const anyStep = fc.record({
  home: fc.constantFrom(0, 1),
  action: fc.constantFrom('turn', 'turn', 'turn', 'rewind', 'kill', 'start'),
  usesStore: fc.constantFrom(true, true, false),
  usesSpawner: fc.constantFrom(false, false, true),
  pick: fc.nat(9),
});

/** A killed turn may or may not have left its prompt behind. */
const completed = (marks: string[]) => marks.filter((mark) => !mark.startsWith('killed'));

/** One conversation on two homes, beside what each copy of it must hold. */
class Moves {
  /** The completed turns that the store must give, in order. */
  stored = ['first'];
  homes;
  id;

  async begin(agent) {
    // `own` and `undone` are the turns that a home has run and rewound without the store since it last used it.
    const fresh = () => ({ line: ['first'], own: [], undone: [], mayBeBehind: false });
    this.homes = (await machines(agent, 3)).map((machine) => ({ ...machine, ...fresh() }));
    this.id = await this.homes[0].say('first');
    const second = this.homes[1].open(this.id);
    await second.start();
    await second.stop();
  }

  async take({ home: index, action, usesStore, usesSpawner, pick }, number: number) {
    const home = this.homes[index];
    const command = home.open(this.id, { ...(!usesStore && { store: null }), ...(usesSpawner && { spawner: spawn }) });
    const line = completed((await promptsOf(command)).map(({ mark }) => mark));
    if (usesStore) this.checkJoin(home, line);
    else expect(line).toEqual(home.line);

    const mark = `${action === 'kill' ? 'killed' : 'turn'}${number}`;
    if (action === 'turn') {
      await command.send(`mark-${mark} ${script([])}`);
      line.push(mark);
      expect(completed(home.heard())).toEqual(line);
      if (!usesStore) home.own.push(mark);
    } else if (action === 'rewind' && line.length > 1) {
      const removed = line.splice(1 + (pick % (line.length - 1)));
      await rewindTo(command, removed[0]);
      if (!usesStore) home.undone.push(...removed);
    } else if (action === 'kill') {
      const turn = command.send(`mark-${mark} ${script([{ hold: mark }])}`);
      await home.model.reached(mark);
      process.kill(command.pid, 'SIGKILL');
      await expect(turn).rejects.toMatchObject({ code: 'exited' });
    }
    // What has resolved must not depend on an orderly end.
    if (pick % 2 === 0 && command.pid !== null && usesStore) process.kill(command.pid, 'SIGKILL');
    await command.stop();

    home.line = line;
    if (!usesStore) return;
    this.stored = [...line];
    for (const other of this.homes) other.mayBeBehind = other !== home;
  }

  checkJoin(home, line: string[]) {
    const kept = marksIn(home.kept.splice(0).join());
    if (home.mayBeBehind) expect([this.stored, home.line]).toContainEqual(line);
    else expect({ line, kept }).toEqual({ line: home.line, kept: [] });
    const isLost = (mark) => !line.includes(mark) && !home.undone.includes(mark);
    expect([...this.stored.filter(isLost), ...home.own.filter((mark) => isLost(mark) && !kept.includes(mark))]).toEqual(
      [],
    );
    Object.assign(home, { own: [], undone: [] });
  }
}

test.for([CLAUDE, CODEX])(
  'no completed turn is lost as a conversation moves among homes and a store, on $name',
  { timeout: 300_000 },
  async (agent) => {
    const last = { action: 'turn', usesStore: true, usesSpawner: false, pick: 1 };
    // The third home has nothing but the store.
    const steps = [
      ...fc.sample(anyStep, { seed: SEED, numRuns: STEPS }),
      ...[0, 1, 2].map((home) => ({ ...last, home })),
    ];
    const moves = new Moves();
    await moves.begin(agent);
    for (const [number, step] of steps.entries()) {
      await moves.take(step, number).catch((error) => {
        const taken = steps.slice(0, number + 1).map((each, index) => `${index}: ${JSON.stringify(each)}`);
        throw new Error(`With SEED=${SEED}, the last of these steps failed:\n${taken.join('\n')}`, { cause: error });
      });
    }
  },
);
