import { GenericEvent } from '@activecli/events';
import { carrying } from '@activecli/events/wire';
import { describe, expect, it } from 'vitest';
import { Budget } from '../src/index.js';
import { memoryAgent } from './support/memory-agent.js';

const price = ({ model, usage }) => (model === 'known' ? usage.outputTokens / 100 : null);
const tokens = (outputTokens) => ({ inputTokens: 0, outputTokens, cacheReadTokens: 0, cacheCreationTokens: 0 });
const COMMAND = { toolUseId: 't', toolName: 'sh', kind: 'execute', input: { command: 'make' }, paths: [] };
const OVERSPENT = { code: 'turn_failed', result: { endReason: 'max_budget' } };

function callModel({ host }, outputTokens, model = 'known', fields = {}) {
  const update = { type: 'usage', id: 'u', status: 'finished', model, usage: tokens(outputTokens), ...fields };
  host.emit(carrying(new GenericEvent({}), [update]));
}

async function begin(agent) {
  const turn = agent.command.send('go');
  turn.catch(() => {});
  return { turn, prompt: await agent.nextPrompt() };
}

describe('price', () => {
  it('prices each call, and once more the tokens that only the result has', async () => {
    const calls = [];
    const agent = memoryAgent(undefined, { price: (call) => calls.push(call) && price(call) });
    const updates = [];
    agent.command.onUpdate((update) => updates.push(update));
    for (const total of [400, 300]) {
      const { turn, prompt } = await begin(agent);
      callModel(prompt, 100);
      callModel(prompt, 200, 'known', { parentId: 'sub', webSearches: 2 });
      prompt.finish({ usage: { output_tokens: total } });
      expect((await turn).costUsd).toBe(total / 100);
      expect(updates.at(-1)).toMatchObject({ type: 'turn_end', costUsd: total / 100 });
    }
    expect(calls.slice(0, 3)).toMatchObject([
      { agent: 'agent', sessionId: agent.command.sessionId, subagentId: null, isAggregate: false },
      { subagentId: 'sub', webSearches: 2 },
      { model: 'known', usage: tokens(100), isAggregate: true },
    ]);
    expect(calls).toHaveLength(5);
  });

  it.each([
    ['knows no price', () => null],
    ['is negative', () => -1],
    ['is no number', () => Number.NaN],
    ['throws', () => JSON.parse('{')],
  ])("gives the agent's own cost, or none, where it %s", async (_, wrong) => {
    const agent = memoryAgent(undefined, { price: wrong });
    const own = { model_usage_since_last_result: { m: { costUSD: 0.5 } } };
    for (const [fields, costUsd] of [
      [own, 0.5],
      [{}, null],
    ]) {
      const { turn, prompt } = await begin(agent);
      callModel(prompt, 100);
      prompt.finish(fields);
      expect((await turn).costUsd).toBe(costUsd);
    }
  });

  it('gives no cost for a turn of which only a part has a price', async () => {
    const agent = memoryAgent(undefined, { price });
    const { turn, prompt } = await begin(agent);
    callModel(prompt, 100);
    callModel(prompt, 100, 'other');
    prompt.finish();
    expect((await turn).costUsd).toBeNull();
  });
});

describe('a budget', () => {
  it.each([0, -1, Number.NaN, Number.POSITIVE_INFINITY, '5', undefined])('refuses the limit %s', (limit) => {
    expect(() => new Budget(limit)).toThrow(expect.objectContaining({ code: 'invalid_option' }));
  });

  it('must be a Budget', () => {
    expect(() => memoryAgent(undefined, { budget: 5 })).toThrow('budget must be a Budget');
  });

  it('fails every running turn that shares it, refuses their calls, and starts no later one', async () => {
    const budget = new Budget(1.5);
    const [a, b, c] = [1, 2, 3].map(() => memoryAgent(undefined, { budget, price, permissionMode: 'bypass' }));
    const [first, second] = [await begin(a), await begin(b)];
    callModel(first.prompt, 100);
    expect(await first.prompt.host.judge(COMMAND)).toEqual({ action: 'pass' });
    callModel(second.prompt, 100);
    expect(await first.prompt.host.judge(COMMAND)).toMatchObject({ action: 'refuse' });
    await expect(first.turn).rejects.toMatchObject({ ...OVERSPENT, result: { ...OVERSPENT.result, turnCostUsd: 1 } });
    await expect(second.turn).rejects.toMatchObject(OVERSPENT);
    await expect(a.command.send('again')).rejects.toMatchObject(OVERSPENT);
    await expect(c.command.send('new')).rejects.toMatchObject(OVERSPENT);
    expect([budget.spentUsd, a.written.length, c.processes.length]).toEqual([2, 1, 0]);
  });

  it('begins from what was spent before, and tells of each charge', async () => {
    const charges = [];
    const budget = new Budget(5, {
      spentUsd: 4.5,
      onCharge: (usd) => charges.push(usd) && Promise.reject(new Error('down')),
    });
    const agent = memoryAgent(undefined, { budget, price });
    const { turn, prompt } = await begin(agent);
    callModel(prompt, 100);
    await expect(turn).rejects.toMatchObject(OVERSPENT);
    expect([budget.spentUsd, charges, agent.errors.map(({ code }) => code)]).toEqual([5.5, [1], ['callback_failed']]);
  });

  it('lets a turn end on the limit, and begins no other', async () => {
    const agent = memoryAgent(undefined, { budget: new Budget(1), price });
    const { turn, prompt } = await begin(agent);
    prompt.finish({ usage: { output_tokens: 0 } });
    await turn;
    const last = await begin(agent);
    callModel(last.prompt, 100);
    last.prompt.finish();
    expect((await last.turn).status).toBe('completed');
    await expect(agent.command.send('more')).rejects.toMatchObject(OVERSPENT);
  });

  it('keeps the reply of a turn whose last call passes it', async () => {
    const agent = memoryAgent(undefined, { budget: new Budget(1), price, model: 'known' });
    const { turn, prompt } = await begin(agent);
    prompt.finish({ result: 'All done.', usage: { output_tokens: 200 } });
    await expect(turn).rejects.toMatchObject({ result: { endReason: 'max_budget', text: 'All done.' } });
  });

  it('is charged for turns that are stopped or killed', async () => {
    const budget = new Budget(9);
    const agent = memoryAgent(undefined, { budget, price });
    const stopped = await begin(agent);
    callModel(stopped.prompt, 100);
    await agent.command.stop();
    expect(await stopped.turn).toMatchObject({ status: 'interrupted', costUsd: 1 });
    const killed = await begin(agent);
    callModel(killed.prompt, 200);
    agent.processes[1].kill('SIGKILL');
    await expect(killed.turn).rejects.toMatchObject({ code: 'exited' });
    expect(budget.spentUsd).toBe(3);
  });

  it("goes by the agent's own total where there is no price, and counts a result's cost once", async () => {
    const budget = new Budget(9);
    let total = 0;
    const agent = memoryAgent(() => ({ cost: async () => total }), { budget });
    for (const turnNumber of [1, 2]) {
      const { turn, prompt } = await begin(agent);
      total += 1;
      callModel(prompt, 5);
      await prompt.host.charged();
      expect(budget.spentUsd).toBe(total);
      total += 0.5;
      prompt.finish({ model_usage_since_last_result: { m: { costUSD: 1.5 } } });
      expect([(await turn).costUsd, budget.spentUsd]).toEqual([1.5, 1.5 * turnNumber]);
    }
  });

  it('waits at a stop for a cost that is on its way', async () => {
    const budget = new Budget(9);
    let answer;
    const cost = () =>
      new Promise((resolve) => {
        answer = resolve;
      });
    const agent = memoryAgent(() => ({ cost }), { budget });
    const { turn, prompt } = await begin(agent);
    callModel(prompt, 5);
    const stopping = agent.command.stop();
    await new Promise(setImmediate);
    answer(2);
    await stopping;
    expect([(await turn).costUsd, budget.spentUsd, agent.errors]).toEqual([2, 2, []]);
  });

  it.each([
    ['an agent with no costs', {}],
    ['an agent that lacks that price', { cost: async () => null }],
    ['an agent that fails to say', { cost: () => Promise.reject(new Error('no')) }],
  ])('ends the turn at a call with no price, on %s', async (_, members) => {
    const agent = memoryAgent(() => members, { budget: new Budget(9), price });
    const { turn, prompt } = await begin(agent);
    callModel(prompt, 5, 'mystery');
    await expect(turn).rejects.toMatchObject({ code: 'unsupported', message: expect.stringContaining('"mystery"') });
  });

  it('fails a reply that comes with neither tokens nor a cost', async () => {
    const agent = memoryAgent(undefined, { budget: new Budget(9), price });
    const { turn, prompt } = await begin(agent);
    prompt.finish({ result: 'Free!' });
    await expect(turn).rejects.toMatchObject({ code: 'unsupported' });
  });

  it('is refused before a prompt where nothing could price a call', async () => {
    const agent = memoryAgent(undefined, { budget: new Budget(9) });
    await expect(agent.command.send('go')).rejects.toMatchObject({
      code: 'unsupported',
      message: expect.stringMatching(/price/),
    });
    expect(agent.written).toEqual([]);
  });

  it('ends background work that goes on spending, and says so', async () => {
    const agent = memoryAgent(() => ({ hasBackgroundTasks: true }), { budget: new Budget(1), price });
    const { turn, prompt } = await begin(agent);
    prompt.finish();
    await turn;
    const told = new Promise((resolve) => agent.command.onError(resolve));
    callModel(prompt, 200, 'known', { parentId: 'sub' });
    expect(await told).toMatchObject(OVERSPENT);
    expect(agent.command.hasBackgroundTasks).toBe(false);
  });
});
