import { spawn } from 'node:child_process';
import { script } from '@activecli/testing';
import { expect, test } from 'vitest';
import { codexWorld, exec, spawnAgent } from '../../test/support/codex.js';
import { nextEvent } from '../../test/support/observe.js';
import { lastingItems, outline } from '../../test/support/updates.js';

const BYPASS = { permissionMode: 'bypass' };

const promptsIn = async (updates) =>
  (await lastingItems(updates)).flatMap(({ type, text }) => (type === 'prompt' ? text.split(' ')[0] : []));

function follow(command) {
  const updates = [];
  command.onUpdate((update) => updates.push(update));
  return updates;
}

/** Has Codex store a new thread in the form of its older releases. */
function legacySpawner(executable, args, options) {
  const child = spawn(executable, args, options);
  const write = child.stdin.write.bind(child.stdin);
  child.stdin.write = (line) => write(line.replace('"thread/start","params":{', '$&"historyMode":"legacy",'));
  return child;
}

test('a thread in the older form has its whole history, and refuses a rewind', async () => {
  const world = await codexWorld();
  const first = world.command({ permissionMode: 'ask_before_edit', spawner: legacySpawner });
  first.onPermission((request) => (request.input.command === 'touch made' ? request.deny() : request.approve()));
  const live = follow(first);
  const ended = nextEvent(first, ({ type }) => type === 'turn/completed');
  const steps = [exec('exit 3'), exec('touch made'), world.write('a'), spawnAgent([{ text: 'Inner' }])];
  const turn = first.send(script([...steps, { hold: 'end', text: 'Outer' }]));
  await ended;
  world.model.release('end');
  await turn;
  await first.stop();

  const command = world.command({ ...BYPASS, sessionId: first.sessionId, resume: true });
  const [items, liveItems] = [await lastingItems(command.history()), await lastingItems(live)];
  // If the subagent ends during the last model call, Codex calls the model once more.
  expect(outline(items).filter((line) => line !== 'text done')).toEqual([
    'prompt',
    'execute failed',
    'execute denied',
    'edit succeeded',
    'think succeeded',
    '  text Inner',
    'text Outer',
  ]);
  expect([items[0].id, items[1].detail.exitCode, command.capabilities.rewind]).toEqual([liveItems[0].id, 3, false]);

  const updates = follow(command);
  const running = command.send(script([{ hold: 'reply' }]));
  await world.model.reached('reply');
  for (const { id } of [items[0], updates.find(({ type }) => type === 'prompt')]) {
    await expect(command.rewind(id)).rejects.toMatchObject({ code: 'unsupported', message: /older Codex/ });
  }
  world.model.release('reply');
  expect((await running).status).toBe('completed');
});

test('a compaction that is interrupted says so, and no control is a prompt', async () => {
  const world = await codexWorld();
  let interrupted: Promise<void>;
  const command = world.command({
    ...BYPASS,
    tap: (direction, line) => {
      if (direction === 'sent' && line.includes('thread/compact/start')) interrupted ??= command.interrupt();
    },
  });
  const live = follow(command);
  await command.send('heron');
  expect((await command.compact()).status).toBe('interrupted');
  await interrupted;
  await command.setModel('gpt-5.4');
  expect((await command.compact()).status).toBe('completed');
  await command.send('egret');

  for (const updates of [live, command.history()]) expect(await promptsIn(updates)).toEqual(['heron', 'egret']);
});

test.each(['before its process starts', 'as it is written', 'as Codex starts it'])(
  'a prompt can be rewound %s',
  async (moment) => {
    const world = await codexWorld();
    let rewind = () => {};
    const sign = { 'as it is written': '"turn/start"', 'as Codex starts it': '"turn/started"' }[moment];
    const command = world.command({ ...BYPASS, tap: (_, line) => sign && line.includes(sign) && rewind() });
    const live = follow(command);
    await command.send('heron');
    await command.stop();
    const rewound = new Promise((resolve) => {
      rewind = () => {
        rewind = () => {};
        resolve(command.rewind(live.findLast(({ type }) => type === 'prompt').id));
      };
    });
    const turn = command.send(`egret ${script([{ hold: 'never' }])}`);
    if (!sign) for await (const { type } of turn.updates()) if (type === 'prompt') rewind();
    await rewound;
    await command.send('crane');

    expect([(await turn).status, world.lastRequest().match(/egret|turn_aborted/)]).toEqual(['interrupted', null]);
    for (const updates of [live, command.history()]) expect(await promptsIn(updates)).toEqual(['heron', 'crane']);
  },
);

test('a rewind warns only of the calls that ran', async () => {
  const world = await codexWorld();
  const command = world.command({ permissionMode: 'ask_before_edit' });
  const live = follow(command);
  command.onPermission((request) => {
    if (request.input.command === 'touch ran') return request.approve();
    return request.input.command === 'touch denied' ? request.deny() : new Promise(() => void command.interrupt());
  });
  await command.send(script([exec('touch denied'), exec('touch ran'), exec('touch asking')]));
  await command.send(script([world.write('asking')]));

  const { notRestored } = await command.rewind(live.find(({ type }) => type === 'prompt').id);
  expect(notRestored).toMatchObject([{ reason: 'command', description: expect.stringContaining('touch ran') }]);
});
