import { Budget } from '@activecli/session';
import { script } from '@activecli/testing';
import { expect, test } from 'vitest';
import { bash, claudeWorld, PROPOSE_PLAN } from '../../test/support/claude.js';
import { codexWorld } from '../../test/support/codex.js';
import { collect, first, onFakeCli, useTemporal } from './cluster.js';

const setUp = useTemporal();

const history = [
  { type: 'prompt', id: 'a', text: 'The word is heron' },
  { type: 'text', id: 'b', text: 'Noted', isDone: true },
];

test('rules decide on the worker, and a tool of the host, a question and a plan are answered by a client', async () => {
  const { conversation, startWorker } = setUp();
  const world = await claudeWorld();
  const pinned = [];
  const pin = {
    description: 'Pins',
    input: { type: 'object' },
    needsApproval: true,
    run: ({ text }) => pinned.push(text),
  };
  const rules = { allow: [{ command: 'touch' }], deny: [{ command: 'touch denied' }] };
  await startWorker({ adapter: world.adapter(), ...world.options, rules, hostTools: { pin } });

  const pinning = (text: string) => ({ tool: 'mcp__activecli__pin', input: { text } });
  const steps = [bash('touch allowed'), bash('touch denied'), pinning('yes'), pinning('no')];
  const turn = await conversation.send(script(steps), { permissionMode: 'ask-before-edit' });
  for await (const request of turn.requests()) {
    expect(request.toolName).toBe('pin');
    await (request.input.text === 'yes' ? conversation.approve(request) : conversation.deny(request));
  }
  expect([pinned, ['allowed', 'denied'].filter(world.exists)]).toEqual([['yes'], ['allowed']]);

  const options = ['Red', 'Blue'].map((label) => ({ label, description: 'a colour' }));
  const questions = [{ question: 'Which?', header: 'Colour', multiSelect: false, options }];
  const planning = [{ tool: 'AskUserQuestion', input: { questions } }, ...PROPOSE_PLAN, world.write('edited')];
  const second = await conversation.send(script(planning), { permissionMode: 'plan' });
  const asked = [];
  for await (const request of second.requests()) {
    asked.push(request.detail.type);
    await expect(conversation.answer(request, { 'What?': 'Blue' })).rejects.toMatchObject({ code: 'invalid_option' });
    if (request.detail.type === 'question') {
      await expect(conversation.approveInto(request, 'auto-edit')).rejects.toThrow('is for a plan');
      expect(await conversation.answer(request, { 'Which?': 'Blue' })).toBe(true);
    } else expect(await conversation.approveInto(request, 'auto-edit')).toBe(true);
  }
  expect([asked, world.exists('edited')]).toEqual([['question', 'plan'], true]);
  expect(world.lastRequest()).toContain('=\\"Blue\\"');
});

test.each([
  ['Claude Code', claudeWorld],
  ['Codex', codexWorld],
])('on %s a history is given once, and a budget holds from one worker to the next', async (_, createWorld) => {
  const { conversation, startWorker } = setUp();
  const world = await createWorld();
  const wasNew = [];
  const agent = ({ isNew }) => {
    wasNew.push(isNew);
    return { adapter: world.adapter(), ...world.options, history, price: () => 1, conversationBudgetUsd: 1.5 };
  };
  const shutDown = await startWorker(agent);
  expect(await (await conversation.send('plum-1')).result()).toMatchObject({ status: 'completed', costUsd: 1 });
  await shutDown();

  await startWorker(agent);
  for (const prompt of ['plum-2', 'plum-3']) {
    const end = (await collect((await conversation.send(prompt)).updates())).at(-1);
    expect(end).toMatchObject({ status: 'failed', error: { code: 'turn_failed', reason: 'max_budget' } });
  }
  expect(world.lastRequest().match(/The word is heron|Noted|plum-\d/g)).toEqual([
    'The word is heron',
    'Noted',
    'plum-1',
    'plum-2',
  ]);
  expect(wasNew).toEqual([true, false, false]);
});

test('what a lost turn spent still counts', async () => {
  const { conversation, startWorker } = setUp();
  const world = await claudeWorld();
  const agent = { adapter: world.adapter(), ...world.options, price: () => 1, conversationBudgetUsd: 1 };
  const shutDown = await startWorker(agent);
  const lost = await conversation.send(script([bash('touch a')]), { permissionMode: 'ask-before-edit' });
  await first(lost.requests());
  await shutDown();
  await startWorker(agent);
  await expect(lost.result()).rejects.toMatchObject({ code: 'turn_lost' });
  await expect((await conversation.send('Go on')).result()).rejects.toThrow('budget of $1 is spent');
  expect(world.lastRequest()).not.toContain('Go on');
});

test.each([
  [{ budget: new Budget(5) }, 'unsupported', 'conversationBudgetUsd'],
  [{ conversationBudgetUsd: '5' }, 'invalid_option', 'conversationBudgetUsd'],
])('%j is refused by name', async (options, code, words) => {
  const { conversation, startWorker } = setUp();
  await startWorker(onFakeCli(options));
  const turn = await conversation.send('Hello');
  await expect(turn.result()).rejects.toMatchObject({ code, message: expect.stringContaining(words) });
});
