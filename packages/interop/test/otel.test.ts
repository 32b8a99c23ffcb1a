import * as conventions from '@opentelemetry/semantic-conventions/incubating';
import { expect, it } from 'vitest';
import { CRASH, spansOf, TURN } from './support.js';

const recorded = (spans) =>
  JSON.stringify(spans.map(({ name, attributes, events, status }) => [name, attributes, events, status]));
const named = (spans, name) => spans.find((span) => span.name === name);

function pathsOf(spans) {
  const parentOf = (span) => spans.find((other) => other.spanContext().spanId === span.parentSpanContext?.spanId);
  const pathOf = (span) => (parentOf(span) ? `${pathOf(parentOf(span))} > ${span.name}` : span.name);
  return spans.map(pathOf).sort();
}

it('nests a span for the turn, each model call, each tool call and each subagent', async () => {
  const { spans } = await spansOf(TURN, { agentName: 'Coder' });

  expect(pathsOf(spans).map((path) => path.replace('invoke_agent Coder', 'turn'))).toEqual([
    'turn',
    'turn > chat claude-test',
    'turn > execute_tool Agent',
    'turn > execute_tool Agent > invoke_agent scout',
    'turn > execute_tool Agent > invoke_agent scout > execute_tool Bash',
    'turn > execute_tool Bash',
    'turn > execute_tool Write',
  ]);
});

it("has tokens, outcomes and the log's own times, under the conventions' names", async () => {
  const { spans } = await spansOf(TURN, { conversationId: 'c' });
  const calls = spans.filter(({ name }) => name.startsWith('execute_tool'));

  expect(named(spans, 'chat claude-test').attributes).toMatchObject({
    'gen_ai.provider.name': 'anthropic',
    'gen_ai.conversation.id': 'c',
    'gen_ai.usage.input_tokens': 111,
    'gen_ai.usage.cache_read.input_tokens': 100,
    'gen_ai.response.finish_reasons': ['tool_use'],
  });
  const { startTime, endTime } = named(spans, 'invoke_agent');
  expect([startTime[0], endTime[0]]).toEqual([1000, 1009]);
  expect(calls.map(({ attributes, status }) => [attributes['activecli.tool.permission'], status.code])).toEqual([
    ['approved', 0],
    ['blocked', 0],
    [undefined, 2],
    [undefined, 0],
  ]);
  const names = spans.flatMap(({ attributes }) => Object.keys(attributes));
  // The conventions have renamed this one, and their npm package has not followed yet.
  const known = [...Object.values(conventions), 'gen_ai.usage.cache_write.input_tokens'];
  expect(names.filter((name) => !name.startsWith('activecli.') && !known.includes(name))).toEqual([]);
  expect(spans.at(-1).attributes['gen_ai.usage.cache_write.input_tokens']).toBe(1);
});

it('records no text unless asked to', async () => {
  const updates = [...TURN.slice(0, -1), CRASH];
  const [plain, full] = [await spansOf(updates), await spansOf(updates, { captureContent: true })];

  expect(named(plain.spans, 'invoke_agent')).toMatchObject({
    status: { code: 2 },
    attributes: { 'error.type': 'exited' },
  });
  expect(recorded(plain.spans)).not.toContain('secret');
  for (const text of ['prompt', 'reply', 'written', 'crash']) expect(recorded(full.spans)).toContain(`secret ${text}`);
});

it('keeps a background subagent open past its turn, and gives the turn that follows a span', async () => {
  const { spans } = await spansOf([
    { type: 'prompt', id: 'p', text: 'Go', time: 1_000_000 },
    { type: 'tool_call', id: 'agent', name: 'Agent', kind: 'think' },
    { type: 'task', id: 'task', kind: 'subagent', toolCallId: 'agent' },
    { type: 'tool_call', id: 'agent', status: 'succeeded' },
    { type: 'turn_end', id: 'end', status: 'completed', time: 1_001_000 },
    { type: 'tool_call', id: 'late', parentId: 'agent', name: 'Read', kind: 'read', status: 'succeeded' },
    { type: 'task', id: 'task', status: 'completed', time: 1_005_000 },
    { type: 'text', id: 't', text: 'It is done.', isDone: true },
    { type: 'turn_end', id: 'end 2', status: 'completed', time: 1_006_000 },
  ]);

  expect(pathsOf(spans)).toContain('invoke_agent > execute_tool Agent > invoke_agent > execute_tool Read');
  expect(spans.filter(({ name }) => name === 'invoke_agent').map(({ endTime }) => endTime[0])).toEqual([
    1001, 1005, 1006,
  ]);
});

it.each([
  ['gpt-5.5', 'openai'],
  ['claude-sonnet-4-5', 'anthropic'],
  ['us.anthropic.claude-sonnet-4-5-20250929-v1:0', 'aws.bedrock'],
  ['openai.gpt-oss-120b-1:0', 'aws.bedrock'],
  ['claude-sonnet-4-5@20250929', 'gcp.vertex_ai'],
  ['gemini-2.5-pro', 'gcp.gemini'],
  ['qwen2.5-coder', undefined],
])('names %s and its provider as the span starts, where a sampler sees them', async (model, provider) => {
  const started = new Map();
  const startSpan = (name, { attributes }) => started.set(name, attributes) && { setAttributes() {}, end() {} };
  await spansOf([{ type: 'usage', id: 'm', status: 'finished', model }], { tracer: { startSpan } });
  const attributes = started.get(`chat ${model}`);

  expect([attributes['gen_ai.request.model'], attributes['gen_ai.provider.name']]).toEqual([model, provider]);
});
