import { AcpDecoder, geminiToolNameIn } from '@activecli/events/acp';
import { expect, it } from 'vitest';

const PROMPT = { id: 1, method: 'session/prompt', params: { sessionId: 's', prompt: [{ type: 'text', text: 'Hi' }] } };

function decoded(dialect: 'gemini' | 'copilot', messages: object[]) {
  const decoder = new AcpDecoder({ dialect });
  return [PROMPT, ...messages].flatMap((message) => decoder.decode({ jsonrpc: '2.0', ...message }));
}

it("counts each of Gemini CLI's reported calls once, with its thought and its cache", () => {
  const tokens = {
    input_token_count: 100,
    cached_content_token_count: 30,
    output_token_count: 20,
    thoughts_token_count: 5,
  };
  const own = ['a', 'b'].map((model) => ({ model, token_count: { input_tokens: 100, output_tokens: 20 } }));
  const updates = decoded('gemini', [
    ...['a', 'b', 'errand'].map((model) => ({ method: '_activecli/model_call', params: { model, tokens } })),
    { id: 1, result: { stopReason: 'end_turn', usage: { inputTokens: 200 }, _meta: { quota: { model_usage: own } } } },
  ]);

  const usage = { inputTokens: 70, cacheReadTokens: 30, outputTokens: 25 };
  expect(updates.slice(1)).toMatchObject([
    ...['a', 'b', 'errand'].map((model) => ({ type: 'usage', status: 'finished', model, usage, reasoningTokens: 5 })),
    { type: 'turn_end', usage: { inputTokens: 210, cacheReadTokens: 90, outputTokens: 75 } },
  ]);
});

it("counts Copilot CLI's errands, and a compaction once", () => {
  const event = (type: string, data: object) => ({
    method: 'github.com/copilot/sessionEvent',
    params: { sessionId: 's', type, data },
  });
  const used = (model: string) => ({ model, inputTokens: 100, outputTokens: 20 });
  const updates = decoded('copilot', [
    event('assistant.usage', { ...used('errand'), interactionType: 'conversation-background' }),
    event('assistant.usage', { ...used('summary'), interactionType: 'conversation-compaction' }),
    event('session.compaction_complete', { compactionTokensUsed: used('summary') }),
  ]);

  expect(updates.slice(1)).toMatchObject([{ model: 'errand' }, { model: 'summary', usage: { inputTokens: 100 } }]);
});

it.each([
  ['read_file__read_file_1798738389177_0', 'read_file'],
  ['read_file__a__b', 'read_file'],
  ['mcp_board_pin__note__mcp_board_pin__note_1798738389177_0', 'mcp_board_pin__note'],
  ['mcp_board_pin__note__x7', 'mcp_board_pin__note'],
  ['call_1', undefined],
])("reads the tool's name in Gemini CLI's id %s", (id, name) => {
  expect(geminiToolNameIn(id)).toBe(name);
});
