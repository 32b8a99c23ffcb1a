import { spawn } from 'node:child_process';
import { Command } from '@activecli/session';
import { describe, expect, test } from 'vitest';
import { beforeAppends, CLAUDE, CODEX, machines, marksIn, promptsOf } from './machines.js';

const WITHOUT = { store: null };

describe.for([CLAUDE, CODEX])('on $name', (agent) => {
  test.for([
    ['here', {}],
    ['behind a spawner', { spawner: spawn }],
  ])('turns made without the store are joined to it, or else kept aside by name: %s', async ([, shared]) => {
    const [a, b] = await machines(agent, 2, shared);
    const id = await a.say('one');
    await a.say('local', id, WITHOUT);
    await a.say('two', id);
    await b.say('three', id);
    expect([b.heard(), a.kept]).toEqual([['one', 'local', 'two', 'three'], []]);

    await a.say('astray', id, WITHOUT);
    const turn = a.open(id).send('mark-four');
    const notices = [];
    for await (const update of turn.updates()) if (update.type === 'notice') notices.push(update.text);
    expect(a.heard()).toEqual(['one', 'local', 'two', 'three', 'four']);
    expect(a.kept.map(marksIn)).toEqual([['one', 'local', 'two', 'astray']]);
    expect(notices).toContainEqual(expect.stringContaining('is kept in'));
  });

  test("a fork has the turns that only this machine has, and leaves its source's store alone", async () => {
    const [a, b] = await machines(agent, 2);
    const id = await a.say('one');
    await a.say('local', id, WITHOUT);
    const before = await a.store.load(id);
    await b.say('last', await a.say('fork', id, { fork: true }));

    expect(b.heard()).toEqual(['one', 'local', 'fork', 'last']);
    expect(await a.store.load(id)).toEqual(before);
  });

  test('a subagent that ran without the store is saved, also after a first save that failed', async () => {
    const [a] = await machines(agent, 1);
    const local = a.open(null, WITHOUT);
    await agent.runSubagent(local, 'Found by the subagent');
    await local.stop();
    let hasFailed = false;
    const store = beforeAppends(a.store, ({ name }) => {
      if (name === '' || hasFailed) return;
      hasFailed = true;
      throw new Error('connection reset');
    });
    const command = a.open(local.sessionId, { store });
    await expect(command.send('Hello')).rejects.toMatchObject({ code: 'store_failed' });
    await command.start();

    const subagents = (await a.store.load(local.sessionId)).filter(({ name }) => name.startsWith('subagents/'));
    expect(JSON.stringify(subagents)).toContain('Found by the subagent');
  });

  test('a rewind resolves only once it is stored, also that of the first prompt', async () => {
    const [a, b] = await machines(agent, 2);
    let isDown = false;
    const store = beforeAppends(a.store, () => isDown && Promise.reject(new Error('connection reset')));
    const command = a.open(null, { store });
    for (const mark of ['one', 'two', 'three']) await command.send(`mark-${mark}`);
    const [one, two, three] = await promptsOf(command);
    isDown = true;
    await expect(command.rewind(three.id)).rejects.toMatchObject({ code: 'store_failed' });
    isDown = false;
    await command.rewind(two.id);
    await command.rewind(one.id);
    process.kill(command.pid, 'SIGKILL');

    await b.say('four', command.sessionId);
    expect(b.heard()).toEqual(['four']);
  });

  test('a compaction resolves only once it is stored', async () => {
    const [a] = await machines(agent, 1);
    const command = a.open();
    await command.send('mark-one');
    await command.compact();

    expect(JSON.stringify(await a.store.load(command.sessionId))).toMatch(/"isCompactSummary":true|"type":"compacted"/);
  });

  test('a control on a process that another host has overtaken works on what the store has', async () => {
    const [a, b] = await machines(agent, 2);
    const id = await a.say('one');
    const stale = a.open(id);
    await stale.start();
    // A resume in this program would stop the idle process. Under another name, the agent is a stranger to it.
    const adapter = Object.assign(b.adapter(), { name: 'Another host' });
    const other = new Command(adapter, { ...b.options, store: b.store, sessionId: id, resume: true });
    await other.send('mark-two').finally(() => other.stop());
    expect(stale.pid).not.toBeNull();

    expect((await promptsOf(stale)).map(({ mark }) => mark)).toEqual(['one', 'two']);
    expect(a.kept).toEqual([]);
  });
});
