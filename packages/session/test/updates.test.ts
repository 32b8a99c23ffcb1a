import { AssistantEvent, GenericEvent } from '@activecli/events';
import { expect, it } from 'vitest';
import { EventBuilder } from '../src/kit.js';
import { memoryAgent } from './support/memory-agent.js';

/** The session makes its own, and drops this. */
const ITS_OWN_END = { type: 'turn_end', id: 'own', status: 'completed' };

function watched(members) {
  const agent = memoryAgent(members);
  const updates = [];
  agent.command.onUpdate((update) => updates.push(update));
  return { ...agent, ofType: (type) => updates.filter((update) => update.type === type) };
}

it("names its prompt in a turn's end, however the turn ends", async () => {
  const { command, nextPrompt, ofType } = watched();
  const ends = [{}, { terminal_reason: 'aborted_streaming' }, { is_error: true }];
  const turns = ends.map(() => command.send('Go.').catch(() => {}));
  for (const end of ends) (await nextPrompt()).finish(end);
  await Promise.all(turns);

  const [first, second, third] = ofType('prompt').map(({ id }) => id);
  expect(ofType('turn_end').map(({ status, promptId }) => [status, promptId])).toEqual([
    ['completed', first],
    ['interrupted', second],
    ['failed', third],
  ]);
});

it('names no prompt for a compaction, or for a turn that the CLI began', async () => {
  const { command, ofType } = watched((host) => ({
    compact: async () => host.beginAgentTurn([]).end(null) ?? null,
  }));
  await command.compact();

  expect(ofType('turn_end').map((end) => 'promptId' in end)).toEqual([false, false]);
});

it("takes a turn's cost from the adapter, and never from a running total", async () => {
  const outcomes = [{ costUsd: 5, turnCostUsd: 2 }, { costUsd: 9 }];
  const { command, ofType } = watched((host) => ({
    prompt: async () =>
      new EventBuilder(host).endTurn({}, [ITS_OWN_END], { endReason: 'completed', ...outcomes.shift() }),
  }));
  const results = [await command.send('One.'), await command.send('Two.')];

  expect(results.map(({ costUsd }) => costUsd)).toEqual([2, null]);
  expect(ofType('turn_end').map(({ costUsd }) => costUsd)).toEqual([2, undefined]);
});

it('says once that an adapter with no decoder gives no updates for its replies', async () => {
  const { command, errors, nextPrompt } = watched();
  const turn = command.send('Go.');
  const { host, finish } = await nextPrompt();
  host.emit(new GenericEvent({ type: 'ping' }));
  expect(errors).toEqual([]);
  for (const _ of [1, 2]) host.emit(new AssistantEvent({ type: 'assistant', message: { content: 'Hi.' } }));
  finish();

  expect((await turn).status).toBe('completed');
  expect(errors).toMatchObject([{ code: 'unsupported', message: expect.stringContaining('createDecoder') }]);
});
