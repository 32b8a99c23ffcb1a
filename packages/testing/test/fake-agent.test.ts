import { ConversationView } from '@activecli/events';
import { Budget, Command, Session } from '@activecli/session';
import { describe, expect, it, vi } from 'vitest';
import { fakeAgent } from '../src/index.js';
import { hostOn, temporaryFolder } from './support/host.js';

const statusesOf = (agent) => agent.answers.map(({ status }) => status);

describe('a turn', () => {
  it('gives its steps as updates and events, with no process, and history() agrees', async () => {
    const agent = fakeAgent([
      [
        { thinking: 'Tests first.' },
        { command: 'npm test', output: '1 failed', exitCode: 2 },
        { edit: 'a.txt', before: 'a\n', content: 'b\n' },
        { text: 'All is done.' },
      ],
    ]);
    const spawner = vi.fn();
    const { command, view, errors } = hostOn(agent, { permissionMode: 'bypass', spawner });
    const turn = command.send('Fix it');
    const classes = new Set();
    for await (const event of turn) classes.add(event.constructor.name);

    expect(await turn).toMatchObject({ status: 'completed', text: 'All is done.', usage: { inputTokens: 100 } });
    expect(view.items).toMatchObject([
      { type: 'prompt', text: 'Fix it' },
      { type: 'thinking', text: 'Tests first.', isDone: true },
      { kind: 'execute', status: 'failed', output: '1 failed', detail: { command: 'npm test', exitCode: 2 } },
      { kind: 'edit', status: 'succeeded', detail: { files: [{ path: 'a.txt', diff: '@@ -1,1 +1,1 @@\n-a\n+b\n' }] } },
      { type: 'text', text: 'All is done.' },
      { type: 'turn_end', status: 'completed' },
    ]);
    expect([...classes]).toEqual(expect.arrayContaining(['AssistantEvent', 'UserEvent', 'TextDeltaEvent']));
    const stored = new ConversationView();
    for (const update of await command.history()) stored.apply(update);
    expect(stored.items).toEqual(view.items);
    expect([command.pid, spawner.mock.calls, errors]).toEqual([null, [], []]);
  });

  it('gives a structured output, which is checked against the schema', async () => {
    const { command } = hostOn(fakeAgent([[{ output: { count: 3 } }], [{ output: { count: 'many' } }]]));
    const output = { type: 'object', properties: { count: { type: 'number' } } };

    expect((await command.send('Count', { output })).structuredOutput).toEqual({ count: 3 });
    await expect(command.send('Count', { output })).rejects.toThrow('does not fit the schema');
  });

  it('fails as an API does, and retries if a step follows', async () => {
    const resetsAt = Date.UTC(2030, 0);
    const { command, view } = hostOn(
      fakeAgent([
        [{ status: 429, resetsAt: new Date(resetsAt), error: { message: 'Slow down' } }],
        [{ status: 429, headers: { 'Retry-After': new Date(resetsAt).toUTCString() } }],
        [{ status: 529 }, { text: 'Back.' }],
        [{ stopReason: 'refusal' }],
      ]),
    );
    const apiFailure = { kind: 'rate_limit', status: 429, resetsAt };

    await expect(command.send('1')).rejects.toMatchObject({
      apiFailure,
      message: expect.stringContaining('Slow down'),
    });
    await expect(command.send('2')).rejects.toMatchObject({ code: 'turn_failed', apiFailure });
    expect((await command.send('3')).text).toBe('Back.');
    expect(view.items).toContainEqual(expect.objectContaining({ kind: 'retry' }));
    await expect(command.send('4')).rejects.toMatchObject({ apiFailure: { kind: 'refusal' } });
  });

  it('waits for a hold, a promise or an interrupt, and takes steered text', async () => {
    const wait = vi.fn(() => new Promise(() => {}));
    const agent = fakeAgent([
      [{ hold: 'a' }, { wait: Promise.resolve(), text: 'One' }],
      [{ hold: 'b', wait }, { text: 'Never' }],
      [{ wait: () => Promise.reject(new Error('Boom')) }],
    ]);
    const { command } = hostOn(agent);
    const first = command.send('1');
    await agent.reached('a');
    await command.steer('And this');
    agent.release('a');
    expect((await first).text).toBe('One');
    expect(agent.prompts[1]).toMatchObject({ text: 'And this', isSteered: true });

    agent.release('b');
    const second = command.send('2');
    await vi.waitUntil(() => wait.mock.calls.length > 0);
    await command.interrupt();
    expect(await second).toMatchObject({ status: 'interrupted', text: '' });
    expect(wait.mock.calls[0][0].aborted).toBe(true);
    await expect(command.send('3')).rejects.toThrow('Boom');
  });

  it('is timed out by its silence', async () => {
    const { command } = hostOn(fakeAgent([[{ hold: 'ever' }]]), { idleTimeoutMs: 1 });
    await expect(command.send('Go')).rejects.toMatchObject({ code: 'timeout' });
  });

  it('runs under fake timers', async () => {
    vi.useFakeTimers();
    try {
      const { command } = hostOn(fakeAgent([[{ command: 'ls' }, { text: 'Done.' }]]));
      expect((await command.send('Go')).text).toBe('Done.');
    } finally {
      vi.useRealTimers();
    }
  });
});

describe('a call', () => {
  const steps = [{ read: 'a' }, { read: '.env' }, { edit: 'a' }, { edit: '.git/config' }, { command: 'make' }];

  it.each([
    [null, ['.env', 'a', '.git/config', 'make'], 'succeeded denied denied denied denied'],
    ['plan', ['.env', 'make'], 'succeeded denied denied denied denied'],
    ['ask_before_edit', ['.env', 'a', '.git/config', 'make'], 'succeeded denied denied denied denied'],
    ['auto_edit', ['.env', '.git/config', 'make'], 'succeeded denied succeeded denied denied'],
    ['auto', ['.env'], 'succeeded denied succeeded succeeded succeeded'],
    ['bypass', [], 'succeeded succeeded succeeded succeeded succeeded'],
  ])('meets the mode %s', async (permissionMode, subjects, statuses) => {
    const agent = fakeAgent([steps]);
    const options = { permissionMode, workingDirectory: temporaryFolder() };
    const { command, asked } = hostOn(agent, options, (request) => request.deny());
    await command.send('Go');

    expect(asked.map(({ detail }) => detail.subject)).toEqual(subjects);
    expect(statusesOf(agent).join(' ')).toBe(statuses);
  });

  it('meets the gate once, and the rules', async () => {
    const agent = fakeAgent([
      [{ command: 'npm test' }, { command: 'ls && git push' }, { read: 'a.pem' }, { fetch: 'https://a.test/' }],
    ]);
    const gate = vi.fn(({ kind }) => (kind === 'fetch' ? { reason: 'Offline' } : null));
    const rules = { allow: [{ command: 'npm test' }], deny: [{ command: 'git push' }, { read: '**/*.pem' }] };
    const { command, asked } = hostOn(agent, { gate, rules });
    await command.send('Go');

    expect(statusesOf(agent)).toEqual(['succeeded', 'denied', 'denied', 'denied']);
    expect(agent.answers[3].output).toBe('Offline');
    expect(gate.mock.calls.filter(([call]) => call.input.command === 'npm test')).toHaveLength(1);
    expect(asked).toEqual([]);
  });

  it("runs a host's tool, and keeps a changed input", async () => {
    const run = vi.fn(({ text }) => `Pinned ${text}`);
    const input = { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] };
    const agent = fakeAgent([[{ tool: 'pin', input: { text: 'a' } }, { tool: 'pin' }, { tool: 'other', output: 'b' }]]);
    const hostTools = { pin: { description: 'Pins', input, run } };
    const { command } = hostOn(agent, { hostTools }, (request) => request.approve({ changed: true }));
    await command.send('Go');

    expect(run).toHaveBeenCalledOnce();
    expect(agent.answers).toMatchObject([
      { toolName: 'pin', status: 'succeeded', output: 'Pinned a', wasAsked: false },
      { status: 'failed' },
      { toolName: 'other', status: 'succeeded', output: 'b', input: { changed: true }, wasAsked: true },
    ]);
  });

  it("tells a host's tool that is denied from one that fails", async () => {
    const agent = fakeAgent([[{ tool: 'pin' }]]);
    const hostTools = { pin: { description: 'Pins', needsApproval: true, run: vi.fn() } };
    await hostOn(agent, { hostTools }, (request) => request.deny('Not now')).command.send('Go');

    expect(agent.answers).toMatchObject([{ status: 'denied', output: 'Not now' }]);
    expect(hostTools.pin.run).not.toHaveBeenCalled();
  });

  it('withdraws the requests that are open at an interrupt', async () => {
    const agent = fakeAgent([[{ tools: [{ command: 'a' }, { command: 'b' }] }]]);
    const signals = [];
    const { command } = hostOn(agent, {}, (_, { signal }) => {
      if (signals.push(signal) === 2) void command.interrupt();
      return new Promise(() => {});
    });

    expect((await command.send('Go')).status).toBe('interrupted');
    expect(signals.map(({ aborted }) => aborted)).toEqual([true, true]);
    expect(statusesOf(agent)).toEqual(['interrupted', 'interrupted']);
  });

  it('asks a question, in bypass too', async () => {
    const agent = fakeAgent([[{ question: 'Which?', options: ['A', 'B'] }]]);
    const { command, view } = hostOn(agent, { permissionMode: 'bypass' }, (request) =>
      request.answer({ 'Which?': 'B' }),
    );
    await command.send('Go');

    expect(agent.answers[0].input.answers).toEqual({ 'Which?': 'B' });
    expect(view.items[1].detail.questions).toMatchObject([{ options: [{ label: 'A' }, { label: 'B' }], answer: 'B' }]);
  });

  it.each([
    ['approve', (request) => request.approve(), ['plan', 'edit'], 'succeeded succeeded denied'],
    ['approveInto', (request) => request.approveInto('auto-edit'), ['plan'], 'succeeded succeeded succeeded'],
    ['deny', (request) => request.deny(), ['plan'], 'denied denied denied'],
  ])('follows a plan that gets %s', async (_, answer, types, statuses) => {
    const agent = fakeAgent([[{ plan: '# Edit a' }, { edit: 'a' }], [{ edit: 'a' }]]);
    const { command, asked } = hostOn(agent, { permissionMode: 'plan', workingDirectory: temporaryFolder() }, answer);
    await command.send('Plan');
    await command.send('Go on');

    expect(asked.map(({ detail }) => detail.type)).toEqual(types);
    expect(statusesOf(agent).join(' ')).toBe(statuses);
  });
});

describe('tokens', () => {
  it('are priced, and a budget ends the turn before its next call', async () => {
    const agent = fakeAgent([[{ usage: { input: 3, output: 0 } }], [{ usage: { input: 4, output: 0 }, command: 'a' }]]);
    const budget = new Budget(5);
    const price = vi.fn((call) => call.usage.inputTokens);
    const { command } = hostOn(agent, { budget, price, model: 'big', permissionMode: 'bypass' });

    expect((await command.send('1')).costUsd).toBe(3);
    await expect(command.send('2')).rejects.toMatchObject({ code: 'turn_failed', result: { endReason: 'max_budget' } });
    expect([budget.spentUsd, price.mock.calls[0][0].model]).toEqual([7, 'big']);
    expect(statusesOf(agent)).not.toContain('succeeded');
  });

  it('cost what the step says, and are never free', async () => {
    const budget = new Budget(5);
    const { command } = hostOn(fakeAgent([[{ usage: {}, costUsd: 2 }], [{ text: 'Free?' }]]), { budget });

    expect([(await command.send('1')).costUsd, budget.spentUsd]).toEqual([2, 2]);
    await expect(command.send('2')).rejects.toThrow(/price/);
  });
});

describe('a conversation', () => {
  const counting = (length) => Array.from({ length }, (_, index) => [{ text: `${index + 1}` }]);

  it('keeps its place over a mode change, a stop, a crash, a resume and a fork', async () => {
    const agent = fakeAgent(counting(6).with(3, [{ exit: 3 }]));
    const { command } = hostOn(agent);
    const say = async (on = command) => (await on.send('Next')).text;
    expect(await say()).toBe('1');
    command.setPermissions('bypass');
    expect(await say()).toBe('2');
    await command.stop();
    expect(await say()).toBe('3');
    await expect(say()).rejects.toMatchObject({ code: 'exited', exitCode: 3 });
    const resume = { sessionId: command.sessionId, resume: true };

    expect(await say(hostOn(agent, resume).command)).toBe('5');
    expect(await say(hostOn(agent, { ...resume, fork: true }).command)).toBe('6');
    expect(await say()).toBe('6');
    expect(await say(hostOn(agent).command)).toBe('1');
    await expect(say()).rejects.toThrow('has 6 turns, and none is left for the prompt "Next"');
    await expect(say(hostOn(agent, { sessionId: 'a', resume: true }).command)).rejects.toMatchObject({
      code: 'session_not_found',
    });
    expect(agent.prompts.slice(0, 2)).toMatchObject([{ mode: null }, { mode: 'bypass' }]);
  });

  it('goes on from a store, on another agent', async () => {
    const rows = [];
    const append = async (file) => rows.push(...JSON.parse(JSON.stringify(file.rows))) > 0;
    const store = {
      open: async () => ({ append, isCurrent: async () => true }),
      load: async () => [{ name: '', rows: [...rows] }],
    };
    const { command } = hostOn(fakeAgent(counting(2)), { store });
    await command.send('First');
    await command.stop();
    const next = hostOn(fakeAgent(counting(2)), { store, sessionId: command.sessionId, resume: true }).command;

    expect((await next.send('Second')).text).toBe('2');
    expect((await next.history())[0]).toMatchObject({ type: 'prompt', text: 'First' });
  });

  it('takes a history, in its roles or as text, and can be rewound', async () => {
    const first = hostOn(fakeAgent([[{ command: 'ls', output: 'a.txt' }, { text: 'One file.' }]])).command;
    await first.send('Look');
    const history = await first.history();
    const [agent, plain] = [fakeAgent(counting(1)), fakeAgent(counting(1), { capabilities: { seed: false } })];
    const { command } = hostOn(agent, { history, sessionId: 'chosen' });
    await command.start();
    command.setPermissions('bypass');
    await command.send('Go on');
    await hostOn(plain, { history }).command.send('Go on');
    await command.rewind(agent.prompts[0].id);

    expect(agent.history).toMatchObject([{ role: 'user', text: 'Look' }, { output: 'a.txt' }, { text: 'One file.' }]);
    expect((await command.history()).map(({ type }) => type)).toEqual(['prompt', 'tool_call', 'text']);
    expect(plain.prompts[0].text).toMatch(/a\.txt.*Go on/s);
  });

  it('describes itself, and runs in a Session', async () => {
    const agent = fakeAgent(counting(1), { description: { isSignedIn: false } });
    expect(await new Command(agent).describe()).toMatchObject({ isSignedIn: false, models: [{ isDefault: true }] });
    const session = Session.start(agent);
    expect((await session.send('Go')).text).toBe('1');
    await session.stop();
  });
});

it.each([
  [undefined, 'needs a list of steps'],
  ['text', 'needs a list of steps'],
  [[{ text: 'a' }], 'Turn 1 of fakeAgent must be a list'],
  [[[], [{ text: 'a' }, { txt: 'b' }]], /Step 2 of turn 2.*"txt"/],
  [[[null]], 'must be an object'],
  [[[{}]], 'empty'],
  [[[{ command: 1 }]], 'command must be'],
  [[[{ command: 'a', output: {} }]], 'output must be a string'],
  [[[{ command: 'a', read: 'b' }]], 'both command and read'],
  [[[{ exitCode: 1 }]], 'exitCode needs command'],
  [[[{ usage: { input: -1 } }]], 'input must be'],
  [[[{ status: 200 }]], 'status must be'],
  [[[{ status: 500, text: 'a' }]], 'text needs a step of its own'],
  [[[{ wait: 100 }]], 'wait must be'],
  [[[{ tools: [{ text: 'a' }] }]], '"text"'],
  [[[{ question: [{}] }]], 'must list questions'],
  [
    [
      { type: 'prompt', id: 'a', text: 'b' },
      { type: 'text', id: 'c' },
    ],
    'script[1].text must be a string',
  ],
  [[{ type: 'assistant' }], 'readUpdates'],
])('refuses the script %j', (script, message) => {
  expect(() => fakeAgent(script)).toThrow(message);
  expect(() => fakeAgent(script)).toThrow(expect.objectContaining({ code: 'invalid_option' }));
});
