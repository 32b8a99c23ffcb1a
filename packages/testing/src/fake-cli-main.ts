#!/usr/bin/env node
import type { JsonObject } from '@activecli/events';
import { asObject, asString, LineSplitter, parseObject } from '@activecli/events/wire';
import { extract } from './embedded.js';
import type { FakeAction, FakeCliOptions } from './fake-cli/fake-cli.js';
import { emit, perform, type TurnContext } from './fake-cli/perform.js';

const options: FakeCliOptions = JSON.parse(process.env.ACTIVECLI_FAKE_CLI ?? '{}');
const sessionId = argument('session-id') ?? argument('resume');
const answers = new Map<unknown, (answer: JsonObject) => void>();
let mode: unknown = options.handshake?.current_permission_mode ?? argument('permission-mode') ?? 'default';
let interruption = new AbortController();

function argument(name: string): string | undefined {
  return process.argv.find((word) => word.startsWith(`--${name}=`))?.slice(name.length + 3);
}

async function performAll(actions: readonly FakeAction[]): Promise<void> {
  const context: TurnContext = { interrupted: interruption.signal, ask };
  for (const action of actions) if (!context.interrupted.aborted) await perform(action, context);
}

function ask(toolName: string): Promise<JsonObject> {
  const requestId = crypto.randomUUID();
  const request = { subtype: 'can_use_tool', tool_name: toolName, input: {}, tool_use_id: requestId };
  void emit({ type: 'control_request', request_id: requestId, request });
  return new Promise((resolve) => {
    answers.set(requestId, resolve);
    interruption.signal.addEventListener('abort', () => {
      void emit({ type: 'control_cancel_request', request_id: requestId });
      resolve({ behavior: 'withdrawn' });
    });
  });
}

async function runTurn(message: JsonObject): Promise<void> {
  const prompt = asString(asObject(message.message).content) ?? '';
  interruption = new AbortController();
  await emit({ type: 'system', subtype: 'init', session_id: sessionId, permissionMode: mode });
  await performAll(extract<FakeAction[]>('actions', prompt) ?? [{ say: prompt }]);
  const outcome = interruption.signal.aborted
    ? { subtype: 'error_during_execution', is_error: true, terminal_reason: 'aborted_streaming' }
    : { subtype: 'success', is_error: false, result: prompt };
  if (process.argv.includes('--session-mirror')) {
    const entries = [{ type: 'user', uuid: message.uuid, message: message.message }];
    await emit({ type: 'transcript_mirror', filePath: `/projects/fake/${sessionId}.jsonl`, entries });
  }
  await emit({ type: 'result', session_id: sessionId, user_message_uuids: [message.uuid], ...outcome });
}

function replyTo(request: JsonObject): JsonObject {
  if (request.subtype === 'interrupt') interruption.abort();
  if (request.subtype === 'set_permission_mode') mode = request.mode;
  if (request.subtype !== 'initialize') return { mode };
  const confirmations = { hooks_applied: true, hook_on_failure_supported: true, settings_applied: true };
  return { current_permission_mode: mode, mcp_servers_applied: true, ...confirmations, ...options.handshake };
}

function receive(message: JsonObject): void {
  const request = asObject(message.request);
  const response = asObject(message.response);
  if (message.type === 'user') void runTurn(message);
  else if (message.type === 'control_response') answers.get(response.request_id)?.(asObject(response.response));
  else if (message.type === 'control_request' && !options.ignores?.includes(String(request.subtype))) {
    const reply = { subtype: 'success', request_id: message.request_id, response: replyTo(request) };
    void emit({ type: 'control_response', response: reply });
  }
}

const lines = new LineSplitter(
  {
    line: (bytes, start, end) => receive(parseObject(new TextDecoder().decode(bytes.subarray(start, end))) ?? {}),
    tooLong: () => process.exit(1),
  },
  2 ** 28,
);
process.stdout.on('error', () => process.exit(1));
void performAll(options.atStart ?? []).then(() => process.stdin.on('data', (chunk: Buffer) => lines.push(chunk)));
