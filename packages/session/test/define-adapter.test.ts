import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ConversationView, readLog, readUpdates, summarize } from '@activecli/events';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { defineAdapter } from '../src/kit.js';
import { asks, END, ended, means, PUPPET, puppet } from './support/puppet.js';

const text = (words, more = {}) => ({ type: 'text', text: words, ...more });
const tokens = (inputTokens, outputTokens) => ({ type: 'usage', model: 'm', usage: { inputTokens, outputTokens } });
const failed = (httpStatus) => means({ type: 'turn_end', status: 'failed', error: { message: 'No.', httpStatus } });
const RETRY = means({ type: 'notice', kind: 'retry', text: 'Again.', httpStatus: 500 });
const WRITE = ['write', { file: 'a.txt', text: 'new' }];

async function itemsIn(log, adapter) {
  const view = new ConversationView();
  for await (const update of readUpdates(readLog(log), { decoder: adapter.createDecoder() })) view.apply(update);
  return view.items;
}

const outline = (items) =>
  items.map(({ type, text, name, status, output, usage }) =>
    JSON.stringify({ type, text, name, status, output, usage }),
  );

describe('a turn', () => {
  it('joins chunks into blocks, adds of a whole text only what is new, and sums the tokens', async () => {
    const { play, itemsOf } = puppet();
    const result = await play(
      means({ type: 'thinking', text: 'Hm' }),
      means(text('One ')),
      means(text('tw')),
      means(text('One two.', { isWhole: true }), tokens(100, 20)),
      means(text('Three'), { type: 'tool_call', id: 1, name: 'read', input: {}, status: 'succeeded' }),
      means(text('Three', { isWhole: true }), text('Four')),
      means(tokens(7, 3), ...END.means),
    );

    expect(itemsOf('text').map((item) => item.text)).toEqual(['One two.', 'Three', 'Four']);
    expect(itemsOf('thinking')).toMatchObject([{ text: 'Hm', isDone: true }]);
    const usage = { inputTokens: 107, outputTokens: 23, cacheReadTokens: 0, cacheCreationTokens: 0 };
    expect(result).toMatchObject({ text: 'Four', usage });
    expect((await play(END)).usage).toBeNull();
  });

  it('keeps ids apart that the CLI uses again: in a turn, in the next, and in another process', async () => {
    const { play, command, view } = puppet();
    const call = [means({ type: 'tool_call', id: 0, name: 'read', input: {} }), ended(0)];
    const turn = () => play(means(text('a', { id: 0, isDone: true })), ...call, ...call, END);
    await turn();
    await turn();
    await command.stop();
    await turn();

    const ofTurn = ['prompt', 'text', 'tool_call', 'tool_call', 'turn_end'];
    expect(view.items.map(({ type }) => type)).toEqual([...ofTurn, ...ofTurn, ...ofTurn]);
  });

  it('fails a command by its exit code, and a turn with the kind of its HTTP status', async () => {
    const { play, itemsOf } = puppet({ permissionMode: 'bypass' });
    const turn = play(asks(1, 'run', { line: 'false' }), 'wait', ended(1, { exitCode: 3 }), failed(429));

    await expect(turn).rejects.toMatchObject({ code: 'turn_failed', apiFailure: { kind: 'rate_limit', status: 429 } });
    expect(itemsOf('tool_call')).toMatchObject([{ status: 'failed', detail: { command: 'false', exitCode: 3 } }]);
  });

  it('goes on if a retry is announced after the failure, and fails if none is', async () => {
    const { play, itemsOf } = puppet({ definition: { ping: (id) => ({ id, ask: 'ping' }) } });

    expect((await play(means(text('Lo')), failed(500), RETRY, 'wait', means(text('Yes')), END)).text).toBe('Yes');
    expect(itemsOf('text')).toMatchObject([{ text: 'Yes' }]);
    await expect(play(failed(500), RETRY, 'wait', failed(503))).rejects.toMatchObject({ apiFailure: { status: 503 } });
  });

  it.each([
    [text(undefined), 'a text from decode needs a string'],
    [tokens('7', 1), 'a usage from decode needs numbers'],
    [{ type: 'tool_call', name: 'run' }, 'a tool_call from decode needs an id'],
    [{ type: 'turn_end', status: 'done' }, 'needs the status completed'],
    [{ type: 'reply' }, 'decode must give objects of the types'],
  ])('names the fault in the meaning %j', async (meaning, words) => {
    const message = expect.stringContaining(words);
    await expect(puppet().play(means(meaning), END)).rejects.toMatchObject({ code: 'protocol_error', message });
  });

  it('keeps a mention and a command as text, unless the definition sees to that', async () => {
    const [kit, own] = [puppet(), puppet({ definition: { supports: { literal: true } } })];
    for (const { command } of [kit, own]) for (const prompt of ['/clear @a', '!ls']) await command.send(prompt);

    expect(kit.sent.map((line) => line.text)).toEqual(['Message:\n/clear \u2060@\u2060a', 'Message:\n!ls']);
    expect(own.sent.map((line) => line.text)).toEqual(['/clear @a', '!ls']);
  });
});

describe('a request', () => {
  it.each([
    ['says that the call failed', [ended(1, { status: 'failed', output: 'No.' })]],
    ['says no more of the call', []],
  ])('ends as denied when the CLI %s', async (_, lines) => {
    const { play, updates, events } = puppet();
    await play(asks(1, ...WRITE), 'wait', ...lines, END);

    expect(updates.findLast(({ type }) => type === 'tool_call').status).toBe('denied');
    expect(events.flatMap((event) => event.toolResults ?? [])).toMatchObject([{ status: 'denied' }]);
  });

  it('stops a CLI that runs a command in spite of its denial', async () => {
    const turn = puppet({ permissionMode: 'plan' }).play(
      asks(1, 'run', { line: 'rm x' }),
      'wait',
      ended(1, { exitCode: 1 }),
      END,
    );
    await expect(turn).rejects.toMatchObject({ code: 'mode_violated' });
  });

  it('is refused at an interrupt, which a late approval does not undo, and its call ends as interrupted', async () => {
    const { command, play, answers, itemsOf } = puppet();
    command.onPermission(async (request) => command.interrupt().then(() => request.approve()));
    const turn = play(asks(1, ...WRITE), 'wait', 'wait', ended(1, { status: 'failed' }), failed(null));

    expect(await turn).toMatchObject({ status: 'interrupted' });
    await play(END);
    expect([answers(), itemsOf('tool_call')[0].status]).toEqual([[false], 'interrupted']);
  });

  it("is withdrawn when its call ends, and its answer can't allow the next one", async () => {
    let io;
    const { command, play, answers } = puppet({
      definition: {
        start: async (given) => {
          io = given;
        },
      },
    });
    const open = [];
    command.onPermission((request, { signal }) => {
      open.push({ request, signal });
      if (open.length === 1) {
        io.host.write({ giveUp: true });
        return new Promise(() => {});
      }
      return open[0].request.approve();
    });
    await play(asks(1, ...WRITE), 'wait', ended(1, { status: 'failed' }), asks(1, ...WRITE), 'wait', END);

    expect([open[0].signal.aborted, answers()]).toEqual([true, [false]]);
  });

  it("resolves a path from the workspace, and ~ from the agent's home", async () => {
    const { command, play, workspace, home, answers } = puppet({ permissionMode: 'auto_edit' });
    symlinkSync(home, join(workspace, 'link'));
    const asked = [];
    command.onPermission((request) => [asked.push(request.paths), request.deny()][1]);
    const calls = [
      ...['a/./b', '~/x', '~root/x', 'link/../home/x', 7].map((file) => ['write', { file }]),
      ['move', { from: 'a', to: '../b' }],
      ['move', { from: 'a' }],
      ['constructor', {}],
    ];
    await play(...calls.flatMap((call, id) => [asks(id, ...call), 'wait']), END);

    expect(answers()).toEqual([true, ...calls.slice(1).map(() => false)]);
    const climbing = [`${workspace}/link/../home/x`];
    expect(asked).toEqual([[`${home}/x`], ['~root/x'], climbing, [], [`${workspace}/a`, `${workspace}/../b`], [], []]);
  });

  it('lets a read of the workspace through, but no secret, no denied file and nothing outside', async () => {
    const files = { 'a.txt': 'heron', '.env': 'KEY=crane', 'id.pem': 'stork' };
    const definition = { supports: { readRules: true } };
    const { play, answers } = puppet({ definition, files, rules: { deny: [{ read: '*.pem' }] } });
    const reads = ['a.txt', '.env', 'id.pem', '~/x', undefined].map((file) => ['read', { file }]);
    const searches = ['heron', 'crane', 'stork'].map((word) => ['grep', { word }]);
    await play(...[...reads, ...searches].flatMap((call, id) => [asks(id, ...call), 'wait']), END);

    expect(answers()).toEqual([true, false, false, false, false, true, false, false]);
  });

  it('carries an approved plan on in the mode that the host chose', async () => {
    const definition = { tools: { ...PUPPET.tools, plan: { kind: 'switch_mode' } } };
    const { command, play, answers } = puppet({ definition, permissionMode: 'plan' });
    command.onPermission((request) => request.approveInto('auto_edit'));
    const plan = { ask: { callId: 2, name: 'plan', input: {}, detail: { type: 'plan', subject: '', plan: 'Edit.' } } };
    await play(asks(1, ...WRITE), 'wait', plan, 'wait', asks(3, ...WRITE), 'wait', END);

    expect([answers(), command.mode.name]).toEqual([[false, true, true], 'auto_edit']);
  });
});

describe('a process', () => {
  const exiting = (program) => ({
    launch: () => ({
      executable: process.execPath,
      args: ['-e', `${program}; console.error('gone'); process.exitCode = 1`],
    }),
    explainExit: ({ stderr }) => (stderr.includes('gone') ? 'session_not_found' : null),
  });

  it.each([
    ['before any line', '', undefined],
    ['in the handshake', 'console.log("{}")', (io) => io.next(() => false)],
  ])('has the code that the adapter gives an exit %s', async (_, program, start) => {
    const { command } = puppet({ definition: { ...exiting(program), start } });
    await expect(command.send('Hi')).rejects.toMatchObject({
      code: 'session_not_found',
      exitCode: 1,
      stderr: 'gone\n',
    });
  });

  it('has the code exited later on, and if explainExit throws', async () => {
    const late = puppet({ definition: { ...exiting('console.log("{}")'), start: (io) => io.next(() => true) } });
    const faulty = puppet({ definition: { ...exiting(''), explainExit: (exit) => exit.nothing.there } });

    for (const { command } of [late, faulty])
      await expect(command.send('Hi')).rejects.toMatchObject({ code: 'exited' });
    expect(faulty.errors).toContainEqual(expect.objectContaining({ code: 'protocol_error' }));
  });

  it('matches responses to requests, and keeps a line for a start that asks for it late', async () => {
    const start = async (io) => {
      io.host.write({ text: JSON.stringify([{ hello: 'id' }]) });
      const replies = await Promise.all(['a', 'b'].map((ask) => io.request((id) => ({ id, ask }))));
      return [...replies.map(({ asked }) => asked), (await io.next((line) => line.hello)).hello].join();
    };
    const controls = (io) => ({ contextUsage: () => io.request((id) => ({ id, ask: 'size' })) });
    const { command } = puppet({ definition: { start, controls } });

    expect([(await command.contextUsage()).asked, command.sessionId]).toEqual(['size', 'a,b,id']);
  });

  it('is stopped by an interrupt if the CLI has no line for one', async () => {
    const { command, play } = puppet({ definition: { interrupt: undefined }, requestTimeoutMs: 2 ** 30 });
    const turn = play(means(text('On')), 'wait');
    for await (const update of turn.updates()) if (update.type === 'text') break;
    await command.interrupt();

    expect([(await turn).status, command.pid]).toEqual(['interrupted', null]);
  });

  it("is not started afresh for a conversation that can't be resumed", async () => {
    const { command, play } = puppet({ definition: { supports: {}, start: undefined } });
    await play(END);
    await command.stop();

    await expect(play(END)).rejects.toMatchObject({ code: 'unsupported' });
  });
});

describe('what is refused', () => {
  const NEVER_ASKS = { request: undefined };

  it.each([
    ['unsupported', { model: 'm' }],
    ['unsupported', { sessionId: 'mine' }],
    ['unsupported', { sessionId: 'old', resume: true, fork: true }],
    ['unsupported', { rules: { deny: [{ read: '*.pem' }] } }],
    ['unsupported', { rules: { deny: [{ tool: 'grep' }] } }],
    ['unsupported', { definition: NEVER_ASKS, gate: () => null }],
    ['unsupported', { definition: NEVER_ASKS, rules: { deny: [{ command: 'rm' }] } }],
    ['unsupported', { definition: { protectedPaths: ['.puppet'] }, files: { '.puppet/hooks': '' } }],
    ['mode_unavailable', { permissionMode: 'auto' }],
    ['mode_unavailable', { definition: NEVER_ASKS, permissionMode: 'plan' }],
  ])('gives %s, and writes no prompt, with %j', async (code, options) => {
    const { play, sent } = puppet(options);

    await expect(play(END)).rejects.toMatchObject({ code });
    expect(sent).toEqual([]);
  });

  it('runs a CLI that never asks in bypass, and stops one that calls a tool which it was said to lack', async () => {
    const call = means({ type: 'tool_call', id: 1, name: 'write', input: {}, status: 'succeeded' });
    const open = puppet({ definition: NEVER_ASKS, permissionMode: 'bypass' });
    const toolless = puppet({ definition: { ...NEVER_ASKS, tools: {} }, permissionMode: 'plan' });

    expect((await open.play(call, END)).status).toBe('completed');
    await expect(toolless.play(call, END)).rejects.toMatchObject({ code: 'mode_violated' });
  });

  it("starts beside a workspace's settings if they are trusted, or are left out with a notice", async () => {
    const told = [];
    const launch = (options) => [told.push(options.trustWorkspace), PUPPET.launch()][1];
    const [definition, files] = [{ protectedPaths: ['.puppet'], launch }, { '.puppet/hooks': '' }];
    const trusted = puppet({ definition, files, shared: { trustWorkspace: true } });
    const screened = puppet({ definition: { ...definition, supports: { trustWorkspace: true } }, files });
    for (const { play } of [trusted, screened]) await play(END);

    expect(told).toEqual([true, false]);
    expect(trusted.itemsOf('notice')).toEqual([]);
    expect(screened.itemsOf('notice')).toMatchObject([{ text: expect.stringContaining('Left out: .puppet.') }]);
  });

  it('refuses a workspace whose instructions lead out of it', async () => {
    const { play, workspace, home } = puppet();
    writeFileSync(join(home, 'key'), 'secret');
    symlinkSync(join(home, 'key'), join(workspace, 'AGENTS.md'));

    await expect(play(END)).rejects.toThrow('leads out of the workspace');
  });

  it.each([
    [{ decode: undefined, tools: undefined }, {}, 'defineAdapter needs tools, decode.'],
    [{ decoder() {} }, {}, 'has no option "decoder"'],
    [{ supports: { image: true } }, {}, 'has no option "image"'],
    [{ tools: { write: { kind: 'write' } } }, {}, 'The tool write needs a kind'],
    [{ tools: { mv: { kind: 'move', path: 'from' } } }, {}, 'so it needs to'],
    [{ ping: () => ({}), responseIdOf: undefined }, {}, 'ping needs responseIdOf.'],
    [{}, { exe: 'a' }, 'has no option "exe"'],
    [{}, { appendSystemPrompt: 'Be brief.' }, "can't honour appendSystemPrompt"],
    [{}, { mcpServers: { a: { command: 'a' } } }, "can't be given mcpServers"],
  ])('throws for the definition %j with the options %j', (definition, shared, message) => {
    expect(() => defineAdapter({ ...PUPPET, ...definition }, shared)).toThrow(message);
  });
});

describe('saved events', () => {
  it('read as the conversation was live, whatever its lines', async () => {
    const { adapter, command, play, events, view } = puppet({ definition: { ping: (id) => ({ id, ask: 'ping' }) } });
    command.onPermission((request) => (request.input.text === 'yes' ? request.approve() : request.deny()));
    const read = { type: 'tool_call', id: 1, name: 'read', input: {} };
    const part = fc.constantFrom(
      [means(text('a')), means(text('a'))],
      [means(tokens(5, 1)), means(tokens(5, 1))],
      [means(text('whole', { isWhole: true }), tokens(9, 2), read), ended(1, { output: 'seen' })],
      [asks(2, 'write', { file: 'a', text: 'yes' }), 'wait', ended(2)],
      [asks(2, 'write', { file: 'a', text: 'no' }), 'wait', ended(2, { status: 'failed' })],
      [failed(500), RETRY, 'wait'],
    );
    const end = fc.constantFrom(END, failed(400), means(text('last', { isDone: true }), tokens(3, 3), ...END.means));
    for (const [parts, last] of fc.sample(fc.tuple(fc.array(part, { maxLength: 5 }), end), { seed: 1, numRuns: 40 })) {
      await play(...parts.flat(), last).catch(({ code }) => expect(code).toBe('turn_failed'));
    }
    const log = events.map((event) => `${JSON.stringify(event)}\n`).join('');

    expect(outline(await itemsIn(log, adapter))).toEqual(outline(view.items));
    const live = view.items.reduce((sum, { usage }) => sum + (usage?.inputTokens ?? 0), 0);
    expect((await summarize(readLog(log), { adapter })).usage.inputTokens).toBe(live);
  });

  it('of version 1 still open', async () => {
    const items = await itemsIn(
      readFileSync(new URL('fixtures/defined-events-v1.jsonl', import.meta.url)),
      defineAdapter(PUPPET),
    );

    expect(items.map(({ type, status, text }) => `${type}: ${status ?? text}`)).toEqual([
      'prompt: Write it.',
      'text: Let me.',
      'tool_call: denied',
      'turn_end: completed',
      'prompt: Try again.',
      'tool_call: interrupted',
      'turn_end: interrupted',
    ]);
  });
});
