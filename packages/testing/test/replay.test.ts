import { readLog, readUpdates } from '@activecli/events';
import { Budget } from '@activecli/session';
import { expect, it, vi } from 'vitest';
import { fakeAgent } from '../src/index.js';
import { hostOn, temporaryFolder } from './support/host.js';

const prompt = (id) => ({ type: 'prompt', id, text: id });
const text = (id, more = {}) => ({ type: 'text', id, text: id, isDone: true, ...more });
const end = (id, more = {}) => ({ type: 'turn_end', id, status: 'completed', ...more });
const call = (id, more) => ({ type: 'tool_call', id, ...more });
const shell = (id, more) => call(id, { name: 'sh', kind: 'execute', input: { command: id }, ...more });
const launch = (id) => call(id, { name: 'Agent', kind: 'think', input: {} });
const withoutIds = (items) => items.map(({ id: _, promptId: __, ...item }) => item);
const onlyMake = (request) => (request.input.command === 'make' ? request.approve() : request.deny('No'));

async function record() {
  const agent = fakeAgent([
    [{ read: 'a' }, { command: 'make', output: 'Made' }, { command: 'rm a' }, { usage: {}, costUsd: 2, text: 'Done' }],
    [{ status: 429, resetsAt: 5000 }],
  ]);
  const host = hostOn(agent, {}, onlyMake);
  await host.command.send('1');
  await host.command.send('2').catch(() => {});
  return host;
}

it.each([
  ['a live recording', ({ updates }) => updates],
  ['a saved file', ({ updates }) => readUpdates(readLog(updates.map((each) => JSON.stringify(each)).join('\n')))],
])('replays %s with its requests, cost and failure', async (_, sourceOf) => {
  const original = await record();
  const budget = new Budget(5);
  const { command, view, asked, errors } = hostOn(fakeAgent(sourceOf(original)), { budget }, onlyMake);

  expect(await command.send('1')).toMatchObject({ text: 'Done', costUsd: 2 });
  await expect(command.send('2')).rejects.toMatchObject({ apiFailure: { kind: 'rate_limit', resetsAt: 5000 } });
  expect(withoutIds(view.items)).toEqual(withoutIds(original.view.items));
  expect(asked.map(({ detail }) => detail)).toEqual(original.asked.map(({ detail }) => detail));
  expect([budget.spentUsd, errors]).toEqual([2, []]);
});

it("follows this host's answers, not the recorded ones", async () => {
  const agent = fakeAgent((await record()).command.history());
  const opposite = (request) => (request.input.command === 'make' ? request.deny('Not now') : request.approve());
  await hostOn(agent, { permissionMode: 'ask_before_edit' }, opposite).command.send('1');

  expect(agent.answers).toMatchObject([
    { kind: 'read', status: 'succeeded', wasAsked: false },
    { status: 'denied', output: 'Not now' },
    { status: 'succeeded', output: '' },
  ]);
});

it("judges a subagent's calls, and leaves out the work of one that is refused", async () => {
  const work = (id) => [
    launch(id),
    shell(`in ${id}`, { parentId: id, status: 'succeeded' }),
    call(id, { status: 'succeeded' }),
  ];
  const agent = fakeAgent([prompt('p'), ...work('a'), ...work('b'), end('e')]);
  const gate = ({ toolUseId }) => (toolUseId === 'b' ? { reason: 'One is enough' } : null);
  const { command, view, asked } = hostOn(agent, { gate, permissionMode: 'auto_edit' });
  await command.send('Go');

  expect(asked.map(({ input }) => input.command)).toEqual(['in a']);
  expect(view.items.slice(1, -1)).toMatchObject([
    { id: 'a', status: 'succeeded' },
    { id: 'in a', parentId: 'a', status: 'succeeded' },
    { id: 'b', status: 'denied' },
  ]);
});

it('plays background work after its turn, and before the next prompt', async () => {
  const task = (status) => ({ type: 'task', id: 't', toolCallId: 'a', kind: 'subagent', status });
  const agent = fakeAgent([
    ...[prompt('p'), launch('a'), task('running'), call('a', { status: 'succeeded' }), text('Started'), end('e1')],
    ...[shell('make', { parentId: 'a', status: 'asking' }), call('make', { status: 'succeeded' }), task('completed')],
    ...[text('It is over'), end('e2'), prompt('q'), text('Next'), end('e3')],
  ]);
  const seen = [];
  const { command, view } = hostOn(agent, {}, (request, { turn }) => {
    seen.push(turn, command.tasks.length);
    return request.approve();
  });

  expect((await command.send('1')).text).toBe('Started');
  expect((await command.send('2')).text).toBe('Next');
  expect([seen, command.tasks]).toEqual([[null, 1], []]);
  expect(view.items.filter(({ type }) => type === 'turn_end')).toHaveLength(3);
});

it('takes each turn of a recording with no prompts, and ends as it did', async () => {
  const lost = end('c', { status: 'failed', error: { code: 'exited', message: 'It died.' } });
  const { command } = hostOn(
    fakeAgent([text('One'), end('a'), end('b', { status: 'interrupted' }), lost, text('{"a":1}')]),
  );

  expect((await command.send('1')).text).toBe('One');
  expect((await command.send('2')).status).toBe('interrupted');
  await expect(command.send('3')).rejects.toMatchObject({ code: 'exited', message: 'It died.' });
  expect((await command.send('4', { output: { type: 'object' } })).structuredOutput).toEqual({ a: 1 });
});

it("moves the recording's paths into this workspace, and calls this host's tool", async () => {
  const detail = { type: 'edit', subject: '', files: [{ path: '/old/a', change: 'update', diff: '' }] };
  const recording = [
    prompt('p'),
    call('a', { name: 'Edit', kind: 'edit', input: { path: '/old/a', other: '/older' }, detail, status: 'succeeded' }),
    call('b', { name: 'pin', kind: 'other', input: {}, status: 'succeeded', output: 'Then' }),
  ];
  const agent = fakeAgent(recording, { recordedIn: '/old' });
  const workingDirectory = temporaryFolder();
  const hostTools = { pin: { description: 'Pins', input: { type: 'object' }, run: vi.fn(() => 'Now') } };
  await hostOn(agent, { workingDirectory, hostTools, permissionMode: 'auto_edit' }).command.send('Go');

  expect(agent.answers).toMatchObject([
    { wasAsked: false, input: { path: `${workingDirectory}/a`, other: '/older' } },
    { output: 'Now' },
  ]);
});

it('fails the start if the updates cannot be read', async () => {
  const { command } = hostOn(fakeAgent(readUpdates(readLog('{"not":"a log"}'))));
  await expect(command.send('Go')).rejects.toMatchObject({ code: 'invalid_option' });
});

it.each([
  ['plan', []],
  ['bypass', ['cat a']],
])('takes a read or a plan file as harmless only if it ran unasked in an asking mode: %s', async (mode, subjects) => {
  const files = [{ path: '/home/me/.agent/plans/a.md', change: 'write', diff: '' }];
  const agent = fakeAgent([
    { type: 'mode', mode },
    shell('cat a', { status: 'running' }),
    call('cat a', { status: 'succeeded' }),
    call('b', { name: 'Write', kind: 'edit', detail: { type: 'edit', subject: '', files }, status: 'succeeded' }),
  ]);
  const { command, asked } = hostOn(agent, { permissionMode: 'plan' });
  await command.send('Go');

  expect(asked.map(({ detail }) => detail.subject)).toEqual(subjects);
  expect(agent.answers[1].status).toBe(mode === 'plan' ? 'succeeded' : 'denied');
});
