import { once } from 'node:events';
import { createServer } from 'node:http';
import { ConversationView } from '@activecli/events';
import { script } from '@activecli/testing';
import { expect, it, onTestFinished } from 'vitest';
import { claudeWorld } from '../support/claude.js';
import { nextEvent } from '../support/observe.js';
import { lastingItems, outline } from '../support/updates.js';
import { testStatuses } from './statuses.js';

testStatuses();

it('gives no cost for a model whose price the CLI guesses', async () => {
  const world = await claudeWorld();
  const command = world.command({ model: 'my-local-model' });
  const view = new ConversationView();
  command.onUpdate(view.apply);
  const { costUsd, usage, result } = await command.send('Hello');
  expect([costUsd, view.items.at(-1).costUsd, usage.outputTokens]).toEqual([null, undefined, 20]);
  expect(result.guessedCostUsd).toBeGreaterThan(0.0005);
});

it('gives the cost again once the model has a price', async () => {
  const command = (await claudeWorld()).command({ model: 'my-local-model' });
  await command.send('Hello');
  await command.setModel('sonnet');
  expect((await command.send('Again')).costUsd).toBeCloseTo(0.0004, 6);
});

it('erases a reply that the CLI withdraws to ask again', async () => {
  const world = await claudeWorld();
  let isFirst = true;
  // The first reply claims to stop for a tool call, and holds none.
  const proxy = createServer(async (request, response) => {
    const init = { method: 'POST', body: Buffer.concat(await request.toArray()) };
    const reply = await fetch(world.options.env.ANTHROPIC_BASE_URL + request.url, init);
    const body = await reply.text();
    const isBroken = isFirst && body.includes('heron');
    isFirst &&= !isBroken;
    response.writeHead(reply.status, { 'content-type': reply.headers.get('content-type') ?? 'text/plain' });
    response.end(isBroken ? body.replace('end_turn', 'tool_use').replace('heron', 'egret') : body);
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void proxy.close());
  await once(proxy, 'listening');
  const command = world.command({ env: { ANTHROPIC_BASE_URL: `http://127.0.0.1:${proxy.address().port}` } });
  const updates = [];
  command.onUpdate((update) => updates.push(update));
  await command.send(script([{ thinking: 'Hm', text: 'heron' }]));

  expect(updates.map(({ text }) => text)).toContain('egret');
  expect(outline(await lastingItems(updates))).toEqual(['prompt', 'thinking Hm', 'text heron']);
  expect(await lastingItems(await command.history())).toEqual(await lastingItems(updates));
});

it('rewinds past controls', async () => {
  const world = await claudeWorld();
  const command = world.command();
  await command.send('heron');
  await command.send('egret');
  await command.setModel('sonnet');
  const compacting = nextEvent(command, ({ raw }) => raw.status === 'compacting');
  const compaction = command.compact(script([{ hold: 'summary' }]));
  await compacting;
  await command.interrupt();
  await compaction;

  await command.rewind((await command.history()).findLast(({ type }) => type === 'prompt').id);
  expect((await command.history()).filter(({ type }) => type === 'prompt')).toMatchObject([{ text: 'heron' }]);
  await command.send('crow');
  expect(JSON.stringify(world.model.requests.at(-1).messages).match(/heron|egret|crow/g)).toEqual(['heron', 'crow']);
});
