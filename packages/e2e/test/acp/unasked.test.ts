import { join } from 'node:path';
import { expect, it } from 'vitest';
import { answerAll } from '../support/observe.js';
import { peer, toolCall } from './peer/peer.js';

const done = (call: object) => ({ update: { sessionUpdate: 'tool_call', ...call, status: 'completed' } });
const running = (command: string) => ({ ...toolCall('execute'), rawInput: { command } });

it.each([
  ['a deletion in ask_before_edit', { permissionMode: 'ask_before_edit' }, toolCall('delete', 'gone.txt'), 'gone.txt'],
  ['an edit in plan', { permissionMode: 'plan' }, toolCall('edit', 'a.txt'), 'a.txt'],
  [
    'a protected edit in auto_edit',
    { permissionMode: 'auto_edit' },
    toolCall('edit', '.claude/settings.json'),
    '.claude/settings.json',
  ],
  ['an edit outside in auto_edit', { permissionMode: 'auto_edit' }, toolCall('edit', '../away.txt'), '../away.txt'],
  ['an edit past a gate', { permissionMode: 'bypass', gate: () => null }, toolCall('edit', 'a.txt'), 'a.txt'],
])('%s that ran unasked fails the turn with the whole path, and stops the process', async (_, options, call, name) => {
  const { act, command, errors, workspace } = peer(options);
  const message = expect.stringContaining(join(workspace, name));

  await expect(act(done(call))).rejects.toMatchObject({ code: 'mode_violated', message });
  expect([command.pid, errors]).toEqual([null, []]);
});

it('a call that ran although it was denied fails the turn', async () => {
  const { act, command } = peer({ permissionMode: 'ask_before_edit' });
  answerAll(command, 'deny');
  const call = running('rm -rf src');

  await expect(act({ ask: call }, done(call))).rejects.toMatchObject({
    code: 'mode_violated',
    message: expect.stringContaining('rm -rf src'),
  });
});

it.each([
  ['ask_before_edit', [toolCall('read', 'a.txt'), toolCall('edit', '/elsewhere/plans/one.md'), running('ls src')]],
  ['auto_edit', [toolCall('edit', 'a.txt')]],
  ['bypass', [toolCall('edit', '/elsewhere/a.txt'), running('make')]],
])('in %s, what needs no asking does not fail the turn', async (permissionMode, calls) => {
  const { act, errors } = peer({ permissionMode });
  expect([(await act(...calls.map(done))).status, errors]).toEqual(['completed', []]);
});

it('a standing approval of a fetch covers one origin', async () => {
  const { command, report } = peer({ permissionMode: 'ask_before_edit' });
  const fetching = (url?: string) => ({ ask: { ...toolCall('fetch'), rawInput: { url } } });
  command.onPermission((request) => command.approveForConversation(request));
  await report(fetching('https://example.com/a'), fetching());
  const asked = answerAll(command, 'deny');
  const others = [
    'https://example.org/a',
    'http://example.com/',
    'https://example.com:8443/',
    'https://example.com@example.org/',
    undefined,
  ];
  await report(fetching('https://EXAMPLE.com/b?c'), ...others.map(fetching));

  expect(asked.map(({ input }) => input.url)).toEqual(others);
});
