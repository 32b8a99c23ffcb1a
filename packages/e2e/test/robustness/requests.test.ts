import { misbehave } from '@activecli/testing';
import { expect, it } from 'vitest';
import { fakeCommand } from '../support/fake.js';
import { reportOfHost } from '../support/host-process.js';

const LIMIT = 10_000;

it.each(['handler', 'gate'])('stops an agent that asks without end while the %s waits', async (waitsIn) => {
  expect(await reportOfHost('flooded', { waitsIn }, ['--max-old-space-size=128'])).toEqual({
    code: 'protocol_error',
    message: expect.stringContaining(`more than ${LIMIT} requests`),
    stillOpen: 0,
  });
});

it.each([
  ['permission requests', 'onPermission', { subtype: 'can_use_tool', tool_name: 'Bash', input: {} }],
  ["MCP servers' questions", 'onElicitation', { subtype: 'elicitation', message: 'Which?' }],
])('holds as many %s as the limit, and no more', async (_, listen, request) => {
  const line = (id) => `${JSON.stringify({ type: 'control_request', request_id: `r${id}`, request })}\n`;
  const command = fakeCommand();
  let asked = 0;
  command[listen](() => new Promise(() => asked++));
  const print = Array.from({ length: LIMIT + 50 }, (_, id) => line(id)).join('');

  await expect(command.send(misbehave([{ print }, 'hang']))).rejects.toMatchObject({ code: 'protocol_error' });
  expect(asked).toBeLessThanOrEqual(LIMIT);
  expect(asked).toBeGreaterThan(0.9 * LIMIT);
  expect((await command.send('again')).status).toBe('completed');
});
