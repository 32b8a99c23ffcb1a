import { PermissionRequestEvent } from '@activecli/events';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { memoryAgent } from './support/memory-agent.js';

const coded = (code) => ({ code });

describe('an agent with no controls', () => {
  it('claims none, and each rejects with unsupported', async () => {
    const { command } = memoryAgent();
    const calls = [
      command.steer('more'),
      command.history(),
      command.rewind('id'),
      command.contextUsage(),
      command.compact(),
      command.stopTask('id'),
      command.mcpStatus(),
      command.setEffort('low'),
      command.request({}),
      command.send('Hello', { output: { type: 'object' } }),
    ];
    const outcomes = await Promise.all(calls.map((call) => call.catch(({ code }) => code)));

    expect(outcomes).toEqual(calls.map(() => 'unsupported'));
    expect(Object.values(command.capabilities)).not.toContain(true);
  });

  it('has its work ended by a tighter mode, and its queue goes on under that mode', async () => {
    const { command, nextPrompt } = memoryAgent(undefined, { permissionMode: 'auto-edit' });
    const running = command.send('first');
    command.send('second');
    await nextPrompt();
    command.setPermissions('plan', { now: true });

    expect((await running).status).toBe('interrupted');
    expect(await nextPrompt()).toMatchObject({ text: 'second', mode: 'plan' });
  });
});

describe('steered text', () => {
  function steerable(options = {}) {
    const offers = [];
    const steer = (prompt, onTaken) =>
      new Promise((resolve) => offers.push({ prompt, giveBack: resolve, take: () => resolve(onTaken()) }));
    const agent = memoryAgent(() => ({ steer }), { capabilities: { steer: true }, ...options });
    return { ...agent, offer: async () => await vi.waitUntil(() => offers[0]) };
  }

  it('that the turn takes is not sent again, and shows among its updates', async () => {
    const { command, nextPrompt, offer, written } = steerable();
    const turn = command.send('first', { literal: true });
    const { promptId, turn: steered } = await command.steer('more');
    const { take, prompt } = await offer();
    take();
    (await nextPrompt()).finish({ result: 'both' });

    expect([(await steered).text, prompt.literal, written.length]).toEqual(['both', true, 1]);
    const prompts = [];
    for await (const update of turn.updates()) if (update.type === 'prompt') prompts.push(update);
    expect(prompts).toMatchObject([{ text: 'first' }, { id: promptId, text: 'more', isSteered: true }]);
  });

  it('that misses the turn runs next, in a mode no looser than that turn had', async () => {
    const { command, nextPrompt, offer } = steerable({ permissionMode: 'plan' });
    command.send('first');
    command.setPermissions('auto-edit');
    command.send('queued');
    await command.steer('more');
    (await nextPrompt()).finish();
    (await offer()).giveBack();

    expect(await nextPrompt()).toMatchObject({ text: 'more', mode: 'plan' });
  });

  /** Loses the process while it has text that it has not answered for. `stored` gives the next one's history. */
  async function loseLink(stored) {
    const offers = [];
    const members = () => ({
      steer: (prompt) => new Promise((giveBack) => offers.push({ prompt, giveBack })),
      close: () => offers[0]?.giveBack(),
      ...(stored && { history: async () => stored(offers[0].prompt) }),
    });
    const agent = memoryAgent(members, { capabilities: { steer: true } });
    const prompts = [];
    agent.command.onUpdate((update) => update.type === 'prompt' && prompts.push(update));
    const turn = agent.command.send('first');
    const [, steering] = await Promise.all([agent.nextPrompt(), agent.command.steer('more')]);
    await vi.waitUntil(() => offers[0]);
    agent.processes[0].kill('SIGKILL');
    await expect(turn).rejects.toMatchObject(coded('exited'));
    return { ...agent, prompts, steered: steering.turn };
  }

  it('survives a crash that kept it from the conversation', async () => {
    const { nextPrompt } = await loseLink(() => [{ type: 'prompt', id: 'another', text: 'more' }]);

    expect((await nextPrompt()).text).toBe('more');
  });

  it('is not sent again if the conversation has it, though the CLI never said so', async () => {
    const { steered, written, prompts } = await loseLink(({ id, text }) => [{ type: 'prompt', id, text }]);

    await expect(steered).rejects.toMatchObject(coded('exited'));
    expect(written).toHaveLength(1);
    expect(prompts).toMatchObject([{ text: 'first' }, { text: 'more', isSteered: true }]);
  });

  it.each([
    ['no history', undefined],
    ['a history that fails', () => Promise.reject(new Error('Unreadable.'))],
  ])('fails, and is not sent again, after a crash of an agent with %s', async (_, stored) => {
    const { command, steered, nextPrompt } = await loseLink(stored);

    await expect(steered).rejects.toMatchObject({ code: 'exited', message: expect.stringContaining('not sent again') });
    command.send('next');
    expect((await nextPrompt()).text).toBe('next');
  });
});

describe('a rewind', () => {
  function rewindable() {
    const asked = [];
    const rewind = async (id, request) => {
      if (id === 'unknown') throw new Error('No such prompt.');
      asked.push(request);
      return { files: [], notRestored: [] };
    };
    return { ...memoryAgent(() => ({ rewind })), asked };
  }

  it('interrupts the running turn, and comes before the queued one', async () => {
    const { command, nextPrompt, asked } = rewindable();
    const running = command.send('first');
    command.send('queued');
    await nextPrompt();
    const rewinding = command.rewind('earlier');

    expect((await nextPrompt()).text).toBe('queued');
    expect(asked.at(-1)).toEqual({ files: true, conversation: true, dryRun: false, overwrite: false });
    expect([(await running).status, await rewinding]).toEqual(['interrupted', { files: [], notRestored: [] }]);
  });

  it('that is dry, wrong or impossible leaves the running turn alone', async () => {
    const { command, nextPrompt } = rewindable();
    const running = command.send('first');
    const { finish } = await nextPrompt();
    await command.rewind('earlier', { dryRun: true });
    await expect(command.rewind('unknown')).rejects.toThrow('No such prompt.');
    await expect(command.rewind('earlier', { files: true })).rejects.toMatchObject(coded('unsupported'));
    await expect(command.rewind('earlier', { file: true })).rejects.toMatchObject(coded('invalid_option'));
    finish();

    expect((await running).status).toBe('completed');
  });
});

describe('the state', () => {
  it('follows a turn that asks, and an idle process is ended until the next prompt', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    const { command, nextPrompt } = memoryAgent(undefined, { idleShutdownMs: 1000 });
    const states = [];
    command.onState((state) => states.push(state));
    const turn = command.send('first');
    const { host, finish } = await nextPrompt();
    host.ask(new PermissionRequestEvent({ request_id: 'a', request: { tool_name: 'Bash' } }));
    await vi.advanceTimersByTimeAsync(2000);
    finish();
    await turn;
    await vi.advanceTimersByTimeAsync(1000);

    expect(states).toEqual(['starting', 'running', 'waiting', 'running', 'idle', 'stopped']);
    command.send('second');
    expect((await nextPrompt()).host.options.resume).toBe(true);
  });
});

describe("an MCP server's question", () => {
  const schema = { type: 'object', properties: { age: { type: 'integer' } }, required: ['age'] };

  it.each([
    ['no handler', null, { action: 'decline' }, []],
    ['an answer that fits', () => ({ action: 'accept', content: { age: 7 } }), { content: { age: 7 } }, []],
    [
      'one that does not',
      () => ({ action: 'accept', content: { age: '7' } }),
      { action: 'decline' },
      ['callback_failed'],
    ],
    ['a handler that returns junk', () => true, { action: 'decline' }, ['callback_failed']],
  ])('with %s', async (_, handler, answer, codes) => {
    const { command, nextPrompt, errors } = memoryAgent();
    if (handler !== null) command.onElicitation(handler);
    command.send('Hello');
    const { host } = await nextPrompt();

    expect(await host.elicit({ serverName: 'app', message: 'Age?', schema, url: null })).toMatchObject(answer);
    expect(errors.map(({ code }) => code)).toEqual(codes);
  });
});

describe('a structured output', () => {
  const json = { type: 'object', properties: { count: { type: 'integer' } }, required: ['count'] };
  const doubling = {
    '~standard': {
      vendor: 'test',
      jsonSchema: { input: () => json },
      validate: async ({ count }) =>
        count > 0 ? { value: count * 2 } : { issues: [{ message: 'low', path: ['count'] }] },
    },
  };

  it.each([
    [json, { count: 2 }, { structuredOutput: { count: 2 } }],
    [json, { count: 'two' }, { code: 'turn_failed', message: expect.stringContaining('#/count') }],
    [json, undefined, { code: 'turn_failed', message: expect.stringContaining('no structured output') }],
    [doubling, { count: 2 }, { structuredOutput: 4 }],
    [doubling, { count: 0 }, { code: 'turn_failed', message: expect.stringContaining('count: low') }],
  ])('is checked against its schema: %#', async (output, given, outcome) => {
    const { command, nextPrompt } = memoryAgent(undefined, { capabilities: { output: true } });
    const turn = command.send('Count.', { output });
    const { outputSchema, finish } = await nextPrompt();
    finish({ structured_output: given });

    expect(outputSchema).toEqual(json);
    expect(await turn.catch((error) => error)).toMatchObject(outcome);
  });

  it.each([['text'], [{ '~standard': { vendor: 'old', validate() {} } }]])('is refused at once for %j', (output) => {
    expect(() => memoryAgent().command.send('Count.', { output })).toThrow(/output must be a JSON Schema/);
  });
});
