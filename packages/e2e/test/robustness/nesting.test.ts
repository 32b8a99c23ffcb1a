import { misbehave } from '@activecli/testing';
import { expect, it, vi } from 'vitest';
import { fakeCommand } from '../support/fake.js';
import { reportOfHost } from '../support/host-process.js';

const DEEP = `${'{"a":'.repeat(5000)}1${'}'.repeat(5000)}`;

it('goes on past a deeply nested input, and says what it left out', async () => {
  const { status, errors, updates } = await reportOfHost('deep-input', {}, ['--max-old-space-size=128']);
  expect({ status, errors }).toEqual({ status: 'completed', errors: [expect.stringContaining('more than 500 deep')] });
  expect(updates.find(({ input }) => input?.b).input.b).toBe('kept');
  expect(updates.some(({ text }) => text === 'saw a heron')).toBe(true);
});

it.each([
  ['handler', `"subtype":"can_use_tool","tool_name":"mcp__app__save","input":${DEEP}`],
  [
    'gate',
    `"subtype":"hook_callback","callback_id":"ID","input":{"hook_event_name":"PreToolUse","tool_name":"mcp__app__save","tool_input":${DEEP}}`,
  ],
])('refuses a call whose whole input the %s could not be shown', async (_, request) => {
  const [sent, gate, handler] = [[], vi.fn(), vi.fn((asked) => asked.approve())];
  const command = fakeCommand({ gate, tap: (direction, line) => direction === 'sent' && sent.push(JSON.parse(line)) });
  command.onError(() => {});
  command.onPermission(handler);
  await command.send('Hello');
  const [id] = sent[0].request.hooks.PreToolUse[0].hookCallbackIds;
  const print = `{"type":"control_request","request_id":"deep","request":{${request.replace('ID', id)}}}\n`;
  await command.send(misbehave([{ print }]));

  const answer = () => JSON.stringify(sent.find(({ response }) => response?.request_id === 'deep'));
  await expect.poll(answer).toMatch(/"deny".*more than 500 deep/);
  expect([gate.mock.calls, handler.mock.calls]).toEqual([[], []]);
});
