import { fileStore } from '@activecli/remote';
import { script } from '@activecli/testing';
import { expect, test } from 'vitest';
import { codexWorld, spawnAgent } from '../../test/support/codex.js';
import { nextEvent } from '../../test/support/observe.js';
import { scratchFolder } from '../../test/support/scratch.js';

/** Machines that share only a store. Each has a home, a workspace and a model of its own. */
async function machines(count: number) {
  const store = fileStore(scratchFolder());
  const worlds = await Promise.all(Array.from({ length: count }, () => codexWorld()));
  return worlds.map((world) => ({
    ...world,
    open: (sessionId = null, more = {}) =>
      world.command({ permissionMode: 'auto_edit', store, sessionId, resume: sessionId !== null, ...more }),
    /** The marks in what the model was last sent. */
    heard: () => world.lastRequest().match(/(?<=mark-)\w+/g),
  }));
}

async function sendAndStop(command, prompt: string) {
  await command.send(prompt);
  await command.stop();
  return command.sessionId;
}

const promptsOf = async (command) =>
  (await command.history()).flatMap(({ type, text }) => (type === 'prompt' ? text.match(/(?<=mark-)\w+/g) : []));

test('two machines take turns with a conversation, through a rewind and a fork', async () => {
  const [a, b, c] = await machines(3);
  const id = await sendAndStop(a.open(), 'mark-one');
  await sendAndStop(b.open(id), `mark-two ${script([b.write('file')])}`);
  expect([b.heard(), b.exists('file')]).toEqual([['one', 'two'], true]);

  const again = a.open(id);
  await again.send('mark-three');
  expect([a.heard(), await promptsOf(again)]).toEqual(Array(2).fill(['one', 'two', 'three']));
  await again.rewind((await again.history()).filter(({ type }) => type === 'prompt')[1].id);
  await again.stop();

  const forkId = await sendAndStop(b.open(id, { fork: true }), 'mark-fork');
  expect(b.heard()).toEqual(['one', 'fork']);
  await sendAndStop(a.open(id), 'mark-four');
  await sendAndStop(b.open(id), 'mark-five');
  expect(b.heard()).toEqual(['one', 'four', 'five']);

  const fork = c.open(forkId);
  await fork.send('mark-last');
  expect([c.heard(), await promptsOf(fork)]).toEqual(Array(2).fill(['one', 'fork', 'last']));
});

test('a conversation from before the store is saved whole, and a killed turn and a subagent move with it', async () => {
  const [a, b] = await machines(2);
  const id = await sendAndStop(a.open(null, { store: null }), 'mark-one');
  const first = a.open(id);
  const subagentEnded = nextEvent(first, ({ type, raw }) => type === 'turn/completed' && raw.params.threadId !== id);
  await first.send(`mark-two ${script([spawnAgent([{ text: 'Remembered by the subagent' }])])}`);
  const target = (await subagentEnded).raw.params.threadId;
  await first.send('mark-three');
  const killed = first.send(script([{ hold: 'reply' }]));
  await a.model.reached('reply');
  process.kill(first.pid, 'SIGKILL');
  await expect(killed).rejects.toMatchObject({ code: 'exited' });
  await first.stop();

  const message = script([{ hold: 'subagent' }]);
  const steps = [
    { tool: 'multi_agent_v1.resume_agent', input: { id: target } },
    { tool: 'multi_agent_v1.send_input', input: { target, message } },
  ];
  await b.open(id).send(`mark-four ${script(steps)}`);
  await b.model.reached('subagent');
  const requests = b.model.requests.map((request) => JSON.stringify(request));
  expect(requests[0].match(/(?<=mark-)\w+/g)).toEqual(['one', 'two', 'three', 'four']);
  expect(requests.find((request) => !request.includes('mark-one'))).toContain('Remembered by the subagent');
});
