import { GenericEvent, PermissionRequestEvent } from '@activecli/events';
import { carrying } from '@activecli/events/wire';
import { describe, expect, it, vi } from 'vitest';
import { memoryAgent } from './support/memory-agent.js';

const INPUT = { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] };
const NEVER = new Promise(() => {});

/** A running turn with the tool `pin`. */
async function hosting(tool = {}, options = {}) {
  const run = vi.fn(({ text }) => ({ pinned: text }));
  const answers = [];
  const hostTools = { pin: { description: 'Pins', input: INPUT, run, ...tool } };
  const members = () => ({ respond: (answer) => answers.push(answer) });
  const agent = memoryAgent(members, { capabilities: { hostTools: true }, hostTools, ...options });
  const updates = [];
  agent.command.onUpdate((update) => update.type === 'tool_call' && updates.push(update));
  const turn = agent.command.send('go');
  const { host, finish } = await agent.nextPrompt();
  return { ...agent, run, answers, updates, turn, host, finish, tools: host.hostTools };
}

describe('a wrong tool', () => {
  const tool = { description: 'Pins', run() {} };
  it.each([
    [{ 'pin note': tool }, 'hostTools.pin note: A name'],
    [{ pin: { run() {} } }, 'hostTools.pin: A tool needs a description'],
    [{ pin: () => {} }, 'hostTools.pin: '],
    [{ pin: { ...tool, needsAproval: true } }, 'no option "needsAproval"'],
    [{ pin: { ...tool, input: { type: 'string' } } }, 'the schema of an object'],
    [{ pin: { ...tool, input: { text: { type: 'string' } } } }, 'the schema of an object'],
    [{ pin: { ...tool, input: { properties: { a: { pattern: '(' } } } } }, 'a.pattern must be a regular'],
    [{ pin: { ...tool, input: 'text' } }, 'hostTools.pin: input must be a JSON Schema'],
    [{ pin: { ...tool, input: { properties: { a: { type: 'text' } } } } }, 'input.properties.a.type must be one of'],
    [{ pin: { ...tool, input: { properties: { a: 'string' } } } }, 'input.properties.a must be a schema'],
  ])('%j is refused at once', (hostTools, message) => {
    expect(() => memoryAgent(undefined, { hostTools })).toThrow(message);
  });

  it('is refused before a prompt by an agent that takes none', async () => {
    const agent = memoryAgent(undefined, { hostTools: { pin: tool } });
    await expect(agent.command.send('go')).rejects.toMatchObject({
      code: 'unsupported',
      message: expect.stringMatching(/hostTools/),
    });
    expect(agent.written).toEqual([]);
  });
});

describe('a call', () => {
  it('runs unasked, in plan too, and only with input that fits', async () => {
    const { tools, run } = await hosting({}, { permissionMode: 'plan' });
    for (const input of [{ text: 5 }, {}, null, 'text']) expect((await tools.call('pin', input)).isError).toBe(true);
    for (const name of ['other', 'constructor']) expect((await tools.call(name, { text: 'a' })).isError).toBe(true);
    expect(run).not.toHaveBeenCalled();
    expect(await tools.call('pin', { text: 'a' })).toEqual({ text: '{"pinned":"a"}', isError: false });
  });

  it('fails with the words of what it throws', async () => {
    const { tools } = await hosting({ run: () => Promise.reject(new Error('The board is full.')) });
    expect(await tools.call('pin', { text: 'a' })).toEqual({ text: 'The board is full.', isError: true });
  });

  it("meets the gate once, under the host's name, while the CLI's own request is approved unseen", async () => {
    const gate = vi.fn(() => ({ reason: 'Not now.' }));
    const { tools, run, host, answers, command, updates } = await hosting({}, { gate });
    const [handler, events] = [vi.fn(), []];
    command.onPermission(handler);
    command.subscribe((event) => events.push(event));
    const [name, input] = ['mcp__activecli__pin', { text: 'a' }];
    host.emit(carrying(new GenericEvent({}), [{ type: 'tool_call', id: 't', name, kind: 'other', input }]));
    const raw = { type: 'control_request', request_id: 'r', request: { tool_name: name, tool_use_id: 't', input } };
    const request = new PermissionRequestEvent(raw);
    expect(await host.judge(request)).toEqual({ action: 'pass' });
    host.ask(request);
    expect(await tools.call('pin', input)).toEqual({ text: 'Not now.', isError: true, isDenied: true });
    expect(answers).toEqual([request.approve()]);
    expect(gate.mock.calls).toMatchObject([
      [{ toolName: 'pin', toolUseId: 't', input }, { ruling: { action: 'allow' } }],
    ]);
    expect([updates[0].name, updates.at(-1).status]).toEqual(['pin', 'denied']);
    expect([handler.mock.calls, run.mock.calls]).toEqual([[], []]);
    expect(events.at(-1)).toBeInstanceOf(GenericEvent);
    expect(events.at(-1).raw).toBe(raw);
  });

  it('with needsApproval asks even in bypass, and runs only what was approved', async () => {
    const { tools, run, command } = await hosting({ needsApproval: true }, { permissionMode: 'bypass' });
    const pin = async (handler) => {
      if (handler) command.onPermission(handler);
      return (await tools.call('pin', { text: 'a' })).text;
    };
    expect(await pin()).toMatch(/no permission handler/);
    expect(await pin((request) => request.deny('No.'))).toBe('No.');
    expect(await pin((request) => request.approve({ text: 5 }))).toMatch(/does not fit/);
    expect(run).not.toHaveBeenCalled();
    expect(await pin((request) => request.approve({ text: 'b' }))).toBe('{"pinned":"b"}');
    expect(await pin((request) => command.approveForConversation(request))).toBe('{"pinned":"a"}');
    expect(await pin((request) => request.deny())).toBe('{"pinned":"a"}');
  });

  it.each([
    ['deny', false, true],
    ['ask', false, true],
    ['allow', true, false],
  ])('follows a rule in %s', async (list, needsApproval, isError) => {
    const { tools } = await hosting({ needsApproval }, { rules: { [list]: [{ tool: 'pin' }] } });
    expect((await tools.call('pin', { text: 'a' })).isError).toBe(isError);
  });

  it.each(['interrupt', 'stop'])('is cut short at %s, though it ignores its signal', async (ending) => {
    let onRun;
    const running = new Promise((resolve) => {
      onRun = resolve;
    });
    const { tools, command } = await hosting({ run: (_, { signal }) => onRun(signal) ?? NEVER });
    const result = tools.call('pin', { text: 'a' });
    const signal = await running;
    await command[ending]();
    expect([(await result).isError, signal.aborted]).toEqual([true, true]);
  });

  it('does not run on an approval that comes after its turn', async () => {
    const { tools, run, command, finish, turn } = await hosting({ needsApproval: true });
    command.onPermission(async (request, { signal }) => {
      finish();
      await turn;
      expect(signal.aborted).toBe(true);
      return request.approve();
    });
    expect((await tools.call('pin', { text: 'a' })).isError).toBe(true);
    await turn;
    await new Promise(setImmediate);
    expect([run.mock.calls, command.state]).toEqual([[], 'idle']);
  });
});

describe('the server', () => {
  const body = JSON.stringify({
    jsonrpc: '2.0',
    id: 1,
    method: 'tools/call',
    params: { name: 'pin', arguments: { text: 'a' } },
  });

  it("is on loopback, wants its own process's secret, and ends with that process", async () => {
    const [mine, other] = [await hosting(), await hosting()];
    const [{ url, headers }, theirs] = [await mine.tools.listen(), await other.tools.listen()];
    expect(new URL(url).hostname).toBe('127.0.0.1');
    for (const wrong of [{}, theirs.headers, { Authorization: 'Bearer ' }]) {
      expect((await fetch(url, { method: 'POST', headers: wrong, body })).status).toBe(403);
    }
    expect((await fetch(url, { method: 'POST', headers, body: '{' })).status).toBe(400);
    expect(mine.run).not.toHaveBeenCalled();
    expect(await (await fetch(url, { method: 'POST', headers, body })).text()).toContain('pinned');
    await mine.command.stop();
    await expect(fetch(url, { method: 'POST', headers, body })).rejects.toThrow();
    expect([mine.run.mock.calls.length, other.run.mock.calls.length]).toEqual([1, 0]);
  });

  it('aborts a call that MCP cancels', async () => {
    const { tools } = await hosting({ run: () => NEVER });
    const answer = tools.serve(JSON.parse(body));
    expect(await tools.serve({ method: 'notifications/cancelled', params: { requestId: 1 } })).toBeNull();
    expect(await answer).toMatchObject({ id: 1, result: { isError: true } });
  });
});
