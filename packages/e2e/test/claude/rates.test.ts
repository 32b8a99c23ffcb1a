import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { summarize } from '@activecli/events';
import { findLogFiles, readLogFile } from '@activecli/events/node';
import { listPrice } from '@activecli/interop/prices';
import { expect, onTestFinished, test } from 'vitest';
import { claudeWorld } from '../support/claude.js';

/** Each kind of token alone, and then a long context. The scripted model can't give most of them. */
const USAGES = [
  { input_tokens: 1000 },
  { output_tokens: 1000 },
  { cache_read_input_tokens: 1000 },
  { cache_creation_input_tokens: 1000 },
  { cache_creation_input_tokens: 1000, cache_creation: { ephemeral_1h_input_tokens: 1000 } },
  { input_tokens: 1, server_tool_use: { web_search_requests: 1 } },
];
const LONG = { input_tokens: 500_000 };

/** A Messages API on loopback that answers each call with the next of these usages. */
async function startModel(usages) {
  let calls = 0;
  const server = createServer(async (request, response) => {
    if (!/^\/v1\/messages(\?|$)/.test(request.url)) return void response.writeHead(404).end();
    const { model } = await json(request);
    const usage = { input_tokens: 0, output_tokens: 0, ...usages[calls++] };
    const events = [
      {
        type: 'message_start',
        message: { id: `msg_${calls}`, type: 'message', role: 'assistant', model, content: [], usage },
      },
      { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
      { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text: 'ok' } },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage },
      { type: 'message_stop' },
    ];
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

// The aliases show that each model which the CLI offers has a price. The others are the rest of Claude Code's rates.
test.each([
  ['default', true],
  ['fable', true],
  ['sonnet', false],
  ['haiku', false],
  ['claude-mythos-5', false],
  ['claude-mythos-5-1', false],
  ['claude-mythos-5-2', true],
  ['claude-opus-4-6', true],
  ['claude-opus-4-7', true],
  ['claude-opus-4-8', true],
  ['claude-opus-5', true],
  ['claude-opus-5-5', true],
])('a transcript of %s is priced as Claude Code itself prices each call (fast too: %s)', async (model, hasFastMode) => {
  const usages = [...USAGES, ...(hasFastMode ? USAGES.map((usage) => ({ ...usage, speed: 'fast' })) : []), LONG];
  const world = await claudeWorld();
  const command = world.command({ model, env: { ANTHROPIC_BASE_URL: await startModel(usages) } });
  const charged = [];
  for (const _ of usages) charged.push((await command.send('Hi')).costUsd);
  await command.stop();

  const priced = [];
  const log = readLogFile(await findLogFiles({ configDirectory: `${world.home}/.claude` }));
  await summarize(log, { price: listPrice, onModelCall: (_, { costUsd }) => priced.push(costUsd) });
  expect(charged.every((usd) => usd > 0)).toBe(true);
  expect(priced).toEqual(charged.map((usd) => expect.closeTo(usd, 9)));
});
