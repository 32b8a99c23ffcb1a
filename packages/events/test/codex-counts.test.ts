import { expect, test } from 'vitest';
import { CodexDecoder } from '../src/codex.js';

const counts = (tokens: number) => ({ inputTokens: tokens, totalTokens: tokens });

function running(opened = {}) {
  const decoder = new CodexDecoder();
  const tell = (method: string, params: object, threadId = 'own') =>
    decoder.decode({ method, params: { threadId, turnId: 'turn', ...params } });
  decoder.decode({ result: { thread: { id: 'own' }, model: 'big', ...opened } });
  tell('turn/started', { turn: { id: 'turn' } });
  tell('item/started', { item: { type: 'userMessage' } });
  return {
    decoder,
    tell,
    report: (last: object, total: number) =>
      tell('thread/tokenUsage/updated', { tokenUsage: { last, total: counts(total) } }),
    record: (tokens: number, turn_id = 'turn') =>
      decoder.decodeRecord({ payload: { thread_id: 'own', turn_id, usage: { input_tokens: tokens } } }),
  };
}

test('a call counts once, whether its record or its report comes first', () => {
  const { record, report } = running();
  const steps = [record(5), report(counts(5), 5), report(counts(5), 10), record(5), record(5), record(9, 'earlier')];
  expect(steps.map((updates) => updates.filter(({ usage }) => usage).length)).toEqual([1, 0, 1, 0, 1, 0]);
});

test('a call has its reasoning, its searches and its tier', () => {
  const { tell, report } = running({ serviceTier: 'priority' });
  tell('item/started', { item: { type: 'webSearch', id: 'search' } });
  expect(report({ outputTokens: 7, reasoningOutputTokens: 3 }, 7)).toMatchObject([
    { model: 'big', reasoningTokens: 3, webSearches: 1, isFast: true },
  ]);
  expect(report(counts(1), 8)[0]).not.toHaveProperty('webSearches');
});

test('with no root turn named, a subagent works for the turn whose call names it, even after it has started', () => {
  const { decoder, tell } = running();
  const launch = (threadId: string) => ({
    type: 'collabAgentToolCall',
    id: threadId,
    tool: 'spawnAgent',
    receiverThreadIds: [threadId],
  });
  tell('item/completed', { item: launch('child') });
  tell('turn/started', { turn: { id: 'of child' } }, 'child');
  tell('turn/completed', { turn: { id: 'turn', status: 'completed' } });
  tell('turn/started', { turn: { id: 'later' } });
  expect(tell('turn/started', { turn: { id: 'of grandchild' } }, 'grandchild')).toMatchObject([{ kind: 'subagent' }]);
  tell('item/completed', { turnId: 'of child', item: launch('grandchild') }, 'child');
  expect(['of child', 'of grandchild', 'later'].map((id) => decoder.rootOf(id))).toEqual(['turn', 'turn', 'later']);
});
