import { AssistantEvent, GenericEvent, ResultEvent, TextDeltaEvent, UserEvent } from '@activecli/events';
import { describe, expect, it } from 'vitest';
import { eventsOf, nextEvent } from '../support/observe.js';
import { chunk, peer, toolCall } from './peer/peer.js';
import { objectionsTo } from './peer/schema.js';

const notification = (update: unknown, sessionId = 'session-1') => ({
  line: { method: 'session/update', params: { sessionId, update } },
});

describe('a reply', () => {
  it('comes as deltas, and as one event for each block', async () => {
    const { act } = peer();
    const turn = act(
      chunk('Hmm', { sessionUpdate: 'agent_thought_chunk' }),
      chunk('One ', { messageId: 'a' }),
      chunk('block.'),
      chunk('Another.', { messageId: 'b' }),
      { update: { sessionUpdate: 'tool_call', ...toolCall('read') } },
      chunk('The last.'),
    );
    const events = await eventsOf(turn);

    const blocks = events.filter((event) => event instanceof AssistantEvent);
    expect(events.filter((event) => event instanceof TextDeltaEvent).map(({ text }) => text)).toEqual([
      'One ',
      'block.',
      'Another.',
      'The last.',
    ]);
    expect(blocks.map(({ thinking, text, toolCalls }) => thinking || text || toolCalls[0].kind)).toEqual([
      'Hmm',
      'One block.',
      'Another.',
      'read',
      'The last.',
    ]);
    expect(blocks[1]).toMatchObject({ messageId: 'a', type: 'agent_message_chunk', raw: { messages: [{}, {}] } });
    expect(new Set(events.map(({ sessionId }) => sessionId))).toEqual(new Set(['session-1']));
    expect(events.at(-1)).toBeInstanceOf(ResultEvent);
    expect((await turn).text).toBe('The last.');
  });

  it('keeps what the SDK would strip, and survives odd updates', async () => {
    const { act, errors } = peer();
    const odd = [
      notification({ sessionUpdate: 'from_the_future', answer: 42 }),
      notification({ sessionUpdate: 'agent_message_chunk', content: { type: 'image', data: 'AA==' } }),
      notification({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text: 'not ours' } }, 'other'),
      notification(null),
      { line: { method: '_vendor/note', params: [] } },
      { line: { id: 999, result: {} } },
    ];
    const strange = notification({ sessionUpdate: 'tool_call', toolCallId: 't', kind: 'teleport', locations: 7, x: 1 });
    const events = await eventsOf(act(...odd, strange));

    expect(events.slice(0, -1).map(({ raw }) => raw)).toEqual(
      [...odd, strange].map(({ line }) => ({ jsonrpc: '2.0', ...line })),
    );
    for (const event of events.slice(0, odd.length)) {
      expect([event instanceof GenericEvent, event instanceof TextDeltaEvent]).toEqual([true, false]);
    }
    expect(events.at(-2).toolCalls).toEqual([
      { toolUseId: 't', toolName: 'other', input: {}, kind: 'other', paths: [] },
    ]);
    expect(errors).toEqual([]);
  });
});

it('tells once how each tool call ended, even one that was never announced', async () => {
  const { act, command } = peer();
  command.onPermission((request) => request.deny());
  const [denied, running] = [toolCall('execute'), toolCall('execute')];
  const ended = (toolCallId: string, status: string, more = {}) => ({
    update: { sessionUpdate: 'tool_call_update', toolCallId, status, ...more },
  });
  const content = [{ type: 'content', content: { type: 'text', text: 'No such file' } }];
  void nextEvent(command, ({ toolCalls }) => toolCalls?.[0]?.toolUseId === running.toolCallId).then(() =>
    command.interrupt(),
  );
  const events = await eventsOf(
    act(
      { update: { sessionUpdate: 'tool_call', toolCallId: 'a', title: 'A', status: 'completed', rawOutput: 'fine' } },
      ended('a', 'completed', { content }),
      ended('b', 'failed', { content }),
      { ask: denied },
      ended(denied.toolCallId, 'failed'),
      { update: { sessionUpdate: 'tool_call', ...running } },
      { awaitCancel: true },
      ended(running.toolCallId, 'failed'),
    ),
  );

  const results = events.flatMap((event) => (event instanceof UserEvent ? event.toolResults : []));
  const calls = events.flatMap((event) => (event instanceof AssistantEvent ? event.toolCalls : []));
  expect(results.map(({ status, text }) => [status, text])).toEqual([
    ['succeeded', 'fine'],
    ['failed', 'No such file'],
    ['denied', ''],
    ['interrupted', ''],
  ]);
  expect(calls.map(({ toolUseId }) => toolUseId)).toEqual(results.map(({ toolUseId }) => toolUseId));
});

describe('a turn', () => {
  it('fails unless it has ended or was cancelled', async () => {
    const { act } = peer();
    const ending = (action: object) =>
      act(action).then(
        ({ status }) => status,
        ({ code, result, message }) => [code, result.endReason, message.split('said: ')[1]],
      );

    expect(await ending({ respond: { stopReason: 'cancelled' } })).toBe('interrupted');
    expect(await ending({ respond: { stopReason: 'max_turn_requests' } })).toEqual([
      'turn_failed',
      'max_turns',
      undefined,
    ]);
    for (const stopReason of ['max_tokens', 'refusal', 'unheard_of']) {
      expect(await ending({ respond: { stopReason } })).toEqual(['turn_failed', 'error', `stopReason "${stopReason}"`]);
    }
    expect(await ending({ fail: 'Out of ink' })).toEqual(['turn_failed', 'error', 'Internal error: Out of ink.']);
  });

  it('is interrupted if the agent reports the cancel as an error', async () => {
    const { act, command } = peer();
    const turn = act(chunk('started'), { awaitCancel: true }, { fail: 'Aborted' });
    await nextEvent(command, (event) => event instanceof TextDeltaEvent);
    await command.interrupt();

    expect(await turn).toMatchObject({ status: 'interrupted', text: 'started' });
  });

  it('counts cached tokens once, and costs its own share', async () => {
    const { act } = peer();
    const spend = (amount: number, usage: object) =>
      act(
        { update: { sessionUpdate: 'usage_update', used: 1, size: 9, cost: { amount, currency: 'USD' } } },
        {
          respond: {
            stopReason: 'end_turn',
            usage: { outputTokens: 5, cachedReadTokens: 70, totalTokens: 105, ...usage },
          },
        },
      );
    const usage = { inputTokens: 30, outputTokens: 5, cacheReadTokens: 70, cacheCreationTokens: 0 };

    expect(await spend(0.5, { inputTokens: 30 })).toMatchObject({ usage, costUsd: 0.5 });
    expect(await spend(0.75, { inputTokens: 100 })).toMatchObject({ usage, costUsd: 0.25 });
  });

  it('goes on when the agent calls a method that was not offered', async () => {
    const params = { sessionId: 'session-1', path: '/nowhere', content: '' };
    expect(await peer().report({ call: ['fs/write_text_file', params] })).toBe('-32601');
  });

  it('does not hang when the agent could not read a line', async () => {
    const turn = peer().act(
      { line: { id: null, error: { code: -32700, message: 'Parse error' } } },
      { awaitCancel: true },
    );
    await expect(turn).rejects.toMatchObject({
      code: 'protocol_error',
      message: expect.stringContaining('Parse error'),
    });
  });
});

it('has a schema check that can fail', () => {
  const messages = [
    { id: 1, method: 'session/new', params: { cwd: '/' } },
    { id: 1, method: 'session/cancel', params: { sessionId: 's' } },
    { id: 0, result: { outcome: { outcome: 'selected' } } },
  ];
  for (const message of messages) expect(objectionsTo({ jsonrpc: '2.0', ...message })).toHaveLength(1);
});
