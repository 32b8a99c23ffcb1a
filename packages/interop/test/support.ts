import { HttpAgent } from '@ag-ui/client';
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-base';
import * as latest from 'ai';
import * as lowest from 'ai-lowest';
import { toAgUiEvents } from '../src/ag-ui.js';
import { toUIMessageStream } from '../src/ai-sdk.js';
import { traceUpdates } from '../src/otel.js';

/** The AI SDK, at both ends of the peer range. */
export const SDKS = [
  { release: 'latest', sdk: latest },
  { release: 'lowest', sdk: lowest },
];

const call = (id, name, kind, input, more = {}) => ({ type: 'tool_call', id, name, kind, input, ...more });
const tokens = { inputTokens: 10, outputTokens: 5, cacheReadTokens: 100, cacheCreationTokens: 1 };

/** One turn with a bit of everything. Each of its texts has the word "secret". */
export const TURN = [
  { type: 'prompt', id: 'p', text: 'secret prompt', time: 1_000_000 },
  { type: 'mode', mode: 'ask_before_edit' },
  { type: 'usage', id: 'm1', status: 'started', model: 'claude-test', time: 1_001_000 },
  { type: 'thinking', id: 'th', text: 'secret thought', isDone: true },
  { type: 'text', id: 'lost', text: 'secret false start', isDone: true },
  { type: 'text', id: 'lost', text: '', isErased: true },
  { type: 'text', id: 't1', text: 'secret ' },
  { type: 'text', id: 't1', text: 'reply', isDone: true },
  call('edit', 'Write', 'edit', undefined, { inputDelta: '{"path":' }),
  { type: 'tool_call', id: 'edit', input: { path: 'secret.txt' } },
  {
    type: 'usage',
    id: 'm1',
    status: 'finished',
    model: 'claude-test',
    usage: tokens,
    stopReason: 'tool_use',
    time: 1_003_000,
  },
  { type: 'tool_call', id: 'edit', status: 'asking' },
  { type: 'tool_call', id: 'edit', status: 'running', permission: 'approved' },
  { type: 'tool_call', id: 'edit', status: 'succeeded', output: 'secret written' },
  call('rm', 'Bash', 'execute', { command: 'rm secret' }, { status: 'denied', permission: 'blocked' }),
  { type: 'tool_call', id: 'rm', status: 'failed', output: 'secret refusal' },
  call(
    'agent',
    'Agent',
    'think',
    { prompt: 'secret' },
    { detail: { type: 'subagent', subject: 'secret', prompt: 'secret', agentType: 'scout' } },
  ),
  call(
    'make',
    'Bash',
    'execute',
    { command: 'make secret' },
    { parentId: 'agent', status: 'failed', output: 'secret error' },
  ),
  { type: 'text', id: 'aside', parentId: 'agent', text: 'secret aside', isDone: true },
  { type: 'tool_call', id: 'agent', status: 'succeeded', output: 'secret finding' },
  { type: 'plan', id: 'todo', entries: [{ text: 'secret step', status: 'pending' }] },
  { type: 'prompt', id: 'more', text: 'secret steering', isSteered: true },
  { type: 'text', id: 't2', text: 'secret end', isDone: true },
  { type: 'turn_end', id: 'end', status: 'completed', usage: tokens, costUsd: 0.5, time: 1_009_000 },
];

export const CRASH = {
  type: 'turn_end',
  id: 'end',
  status: 'failed',
  error: { code: 'exited', message: 'secret crash' },
};

/** What the AI SDK's own reader makes of the updates. */
export async function readAsMessage(updates) {
  const errors = [];
  let message = { parts: [] };
  const onError = (error) => errors.push(error.message);
  for await (const next of latest.readUIMessageStream({ stream: toUIMessageStream(updates), onError })) message = next;
  return { message, errors };
}

/** The client that `useChat` wraps, with its default transport. */
export function chatOf(sdk, { messages = [], api, fetch, id }) {
  const state = {
    status: 'ready',
    messages,
    pushMessage: (message) => state.messages.push(structuredClone(message)),
    popMessage: () => state.messages.pop(),
    replaceMessage: (index, message) => state.messages.splice(index, 1, structuredClone(message)),
    snapshot: (value) => structuredClone(value),
  };
  return new (class extends sdk.AbstractChat {})({
    id,
    state,
    transport: new sdk.DefaultChatTransport({ api, fetch }),
  });
}

/** What AG-UI's own client makes of the updates. It rejects for a sequence that breaks the protocol. */
export async function runAsAgent(updates) {
  const events = [];
  const fetch = async (_, { body }) => {
    for await (const event of toAgUiEvents(updates, JSON.parse(body))) events.push(event);
    const text = events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');
    return new Response(text, { headers: { 'content-type': 'text/event-stream' } });
  };
  const agent = new HttpAgent({ url: 'unused:', fetch });
  await agent.runAgent();
  return { events, messages: agent.messages };
}

export async function spansOf(updates, options = {}) {
  const exporter = new InMemorySpanExporter();
  let started = 0;
  const counter = { onStart: () => started++, onEnd() {} };
  const provider = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter), counter] });
  await traceUpdates(updates, { tracer: provider.getTracer('test'), ...options });
  return { spans: exporter.getFinishedSpans(), started };
}
