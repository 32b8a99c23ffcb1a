import { AssistantEvent, ResultEvent, TextDeltaEvent } from '@activecli/events';
import { script } from '@activecli/testing';
import { describe, expect, it } from 'vitest';
import { bash, claudeWorld } from '../support/claude.js';
import { answerAll, errorsOf, eventsOf, nextEvent, toolResultsOf } from '../support/observe.js';
import { expectGone, longSleep } from '../support/processes.js';

describe('a turn', () => {
  it('gives deltas, one event for each finished block, and a result', async () => {
    const command = (await claudeWorld()).command();
    const turn = command.send(script([{ thinking: 'Hmm.', text: 'Hello 세계 again' }]));
    const events = await eventsOf(turn);

    const deltas = events.filter((event) => event instanceof TextDeltaEvent);
    const blocks = events.filter((event) => event instanceof AssistantEvent);
    expect(deltas.map(({ text }) => text)).toEqual(['Hello ', '세계 ', 'again']);
    expect(blocks.map(({ thinking, text }) => [thinking, text])).toEqual([
      ['Hmm.', ''],
      ['', 'Hello 세계 again'],
    ]);
    expect(events.at(-1)).toBeInstanceOf(ResultEvent);
    expect(await turn).toMatchObject({
      status: 'completed',
      text: 'Hello 세계 again',
      usage: { inputTokens: 100, outputTokens: 20 },
    });
    expect(blocks[0].sessionId).toBe(command.sessionId);
  });

  it('remembers the one before, and costs only its own share', async () => {
    const world = await claudeWorld();
    const command = world.command();
    const first = await command.send('The word is heron.');
    const second = await command.send('Which word?');

    expect(world.lastRequest()).toContain('The word is heron.');
    expect(first.costUsd).toBeGreaterThan(0);
    expect(second.costUsd).toBeCloseTo(first.costUsd, 10);
    expect(second.result.costUsd).toBeCloseTo(2 * first.costUsd, 10);
  });

  it('has its own result when three are sent in a row', async () => {
    const world = await claudeWorld();
    const command = world.command();
    const order = [];
    const turns = ['one', 'two', 'three'].map((text) => command.send(script([{ text }])));
    await Promise.all(turns.map((turn) => turn.then(({ text }) => order.push(text))));

    expect(order).toEqual(['one', 'two', 'three']);
    expect(world.model.requests).toHaveLength(3);
  });

  it('rejects on an API error, which the CLI calls a success, and the next one works', async () => {
    const command = (await claudeWorld()).command();
    const error = await command.send(script([{ status: 500 }])).catch((thrown) => thrown);

    expect(error).toMatchObject({ code: 'turn_failed', result: { endReason: 'api_error' } });
    expect(error.message).toContain('The script fails here.');
    expect((await command.send(script([{ text: 'back' }]))).text).toBe('back');
  });

  it('is not settled by the result of a background task', async () => {
    const world = await claudeWorld();
    const command = world.command();
    const subagent = {
      description: 'Wait',
      subagent_type: 'general-purpose',
      prompt: script([{ hold: 'task', text: 'x' }]),
    };
    await command.send(
      script([{ tool: 'Agent', input: subagent }, { text: 'launched' }, { hold: 'notice', text: 'noticed' }]),
    );
    expect(command.hasBackgroundTasks).toBe(true);
    world.model.release('task');
    await world.model.reached('notice');

    const background = nextEvent(command, (event) => event instanceof ResultEvent);
    const queued = nextEvent(command, (event) => event.raw.state === 'queued');
    const turn = command.send(script([{ text: 'mine' }]));
    await queued;
    world.model.release('notice');

    expect((await background).text).toBe('noticed');
    expect((await turn).text).toBe('mine');
    const texts = (await eventsOf(turn)).filter((event) => event instanceof AssistantEvent).map(({ text }) => text);
    expect(texts).toEqual(['mine']);
  });
});

describe('a permission request', () => {
  it('runs the tool when approved', async () => {
    const world = await claudeWorld();
    const command = world.command();
    const asked = answerAll(command, 'approve');
    const results = await toolResultsOf(command.send(script([world.write('a.txt', 'first')])));

    expect(world.read('a.txt')).toBe('first');
    expect(asked).toMatchObject([{ toolName: 'Write', kind: 'edit', paths: [world.path('a.txt')] }]);
    expect(results).toMatchObject([{ status: 'succeeded', toolUseId: asked[0].toolUseId }]);
  });

  it('runs the edited input in place of the proposed one', async () => {
    const world = await claudeWorld();
    const command = world.command({ permissionMode: 'ask-before-edit' });
    command.onPermission((request) => request.approve({ command: 'touch edited' }));
    await command.send(script([bash('touch proposed')]));

    expect([world.exists('edited'), world.exists('proposed')]).toEqual([true, false]);
  });

  it('tells the model the reason for a denial, which is not a failure', async () => {
    const world = await claudeWorld();
    const command = world.command({ permissionMode: 'ask-before-edit' });
    command.onPermission((request) => (request.kind === 'edit' ? request.deny('not today') : request.approve()));
    const results = await toolResultsOf(command.send(script([world.write('a.txt'), bash('exit 3')])));

    expect(world.exists('a.txt')).toBe(false);
    expect(world.lastRequest()).toContain('not today');
    expect(results.map(({ status }) => status)).toEqual(['denied', 'failed']);
  });

  it.each([
    ['is denied with no reason', (request) => request.deny(), 'The user denied this request.', []],
    ['is cancelled', (request) => request.cancel(), 'The request was cancelled.', []],
    ['has no handler', null, 'no permission handler', []],
    ['meets a handler that throws', () => Promise.reject(new Error('x')), 'handler failed', ['callback_failed']],
    ['meets a handler that returns junk', () => true, 'handler failed', ['callback_failed']],
  ])('refuses the tool and says why if it %s', async (_, handler, told, codes) => {
    const world = await claudeWorld();
    const command = world.command();
    const errors = errorsOf(command);
    if (handler) command.onPermission(handler);
    await command.send(script([world.write('a.txt')]));

    expect(world.exists('a.txt')).toBe(false);
    expect(world.lastRequest()).toContain(told);
    expect(errors.map(({ code }) => code)).toEqual(codes);
  });
});

describe('an interrupt', () => {
  async function expectSameProcessGoesOn(command, turn) {
    const { pid } = command;
    await command.interrupt();
    expect((await turn).status).toBe('interrupted');
    expect((await command.send(script([{ text: 'next' }]))).text).toBe('next');
    expect(command.pid).toBe(pid);
  }

  it('ends a model call', async () => {
    const world = await claudeWorld();
    const command = world.command();
    const turn = command.send(script([{ hold: 'call', text: 'never' }]));
    await world.model.reached('call');
    await expectSameProcessGoesOn(command, turn);
  });

  it('ends a running tool', async () => {
    const world = await claudeWorld();
    const command = world.command();
    answerAll(command, 'approve');
    const sleep = longSleep(world.root);
    const turn = command.send(script([sleep.step]));
    const pid = await sleep.pid();
    await expectSameProcessGoesOn(command, turn);
    await expectGone(pid);
  });

  it('withdraws an open permission request, whose late approval does nothing', async () => {
    const world = await claudeWorld();
    const command = world.command();
    const errors = errorsOf(command);
    const asked = new Promise<AbortSignal>((resolve) =>
      command.onPermission(async (request, { signal }) => {
        resolve(signal);
        await new Promise((aborted) => signal.addEventListener('abort', aborted));
        return request.approve();
      }),
    );
    const turn = command.send(script([world.write('a.txt')]));
    const signal = await asked;
    await expectSameProcessGoesOn(command, turn);

    expect([signal.aborted, world.exists('a.txt'), errors]).toEqual([true, false, []]);
  });

  it('in the same tick as send keeps the prompt from the model', async () => {
    const world = await claudeWorld();
    const command = world.command();
    const cold = command.send('never sent');
    await command.interrupt();
    expect((await cold).status).toBe('interrupted');
    await command.start();
    await expectSameProcessGoesOn(command, command.send('never sent'));

    expect(JSON.stringify(world.model.requests)).not.toContain('never sent');
  });

  it('just after the prompt is written ends the turn, whatever stage the CLI is at', async () => {
    const command = (await claudeWorld()).command({ requestTimeoutMs: 30_000 });
    await command.start();
    const { pid } = command;
    for (const stage of ['written', 'queued', 'started', 'init', 'written', 'started']) {
      const reached =
        stage === 'written'
          ? new Promise(setImmediate)
          : nextEvent(command, ({ raw }) => raw.state === stage || raw.subtype === stage);
      const turn = command.send(script([{ hold: 'for ever' }]));
      await reached;
      await command.interrupt();
      expect([stage, (await turn).status, command.pid]).toEqual([stage, 'interrupted', pid]);
    }
  });

  it('leaves queued turns to run, and an AbortSignal ends only its own', async () => {
    const world = await claudeWorld();
    const command = world.command();
    const [running, queued] = [new AbortController(), new AbortController()];
    const turns = [
      command.send(script([{ hold: 'first' }]), { signal: running.signal }),
      command.send('never sent', { signal: queued.signal }),
      command.send(script([{ text: 'third' }])),
    ];
    await world.model.reached('first');
    queued.abort();
    expect((await turns[1]).status).toBe('interrupted');
    running.abort();

    expect((await Promise.all(turns)).map(({ status }) => status)).toEqual(['interrupted', 'interrupted', 'completed']);
    expect(world.lastRequest()).not.toContain('never sent');
  });
});
