import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { startExample } from '../../shared/test/example.js';

it('wants its own Host, its own Origin and its token, and names the fault of a bad request', async () => {
  const chat = await startExample('chat');
  expect(chat.url.hostname).toBe('127.0.0.1');
  for (const [headers, status] of [
    [{ token: '' }, 401],
    [{ origin: 'null' }, 403],
    [{ host: 'chat.example' }, 403],
  ]) {
    expect(await chat.status('POST /api/send', { text: 'Hello' }, headers)).toBe(status);
    expect(await chat.socketStatus(headers)).toBe(status);
  }
  expect(await chat.socketStatus()).toBe(101);

  for (const [route, body, status, said] of [
    ['POST /api/send', { text: ' ' }, 400, 'some text'],
    ['PUT /api/mode', { mode: 'bypass' }, 400, 'must be one of plan'],
    ['POST /api/answer', { id: 'unknown', isAllowed: true }, 409, 'not waiting'],
  ]) {
    const response = await chat.open(route, body);
    expect([response.statusCode, await text(response)]).toEqual([status, expect.stringContaining(said)]);
  }
  expect(await chat.quit()).toBe(0);
  expect(chat.exists('..')).toBe(false);
});
