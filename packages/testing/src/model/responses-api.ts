import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import type { JsonObject } from '@activecli/events';
import { asObject, asObjects, asString } from '@activecli/events/wire';
import { sendError, sendEvents, textOf, uniqueId } from './http.js';
import { type ScriptedModel, startScriptedModel } from './model-server.js';
import { callsOf, type ScriptedCall, type ScriptStep, type SpokenMessage, tokensOf, wordsOf } from './script.js';

/** Marks the lines of `config.toml` that `env` wrote, so that a second call replaces them. */
const MARK = '# scripted model';

/**
 * Starts a scripted OpenAI Responses API for Codex. Each call counts 100 tokens in and 20 out. No variable points that
 * CLI at a provider, so `env(home)` does it in `<home>/.codex/config.toml`. A tool that takes free text, such as
 * `apply_patch`, is scripted with `input: { input: text }`. The reviewer of `auto` mode denies, unless a prompt says
 * `reviewer: allow`.
 */
export function startScriptedResponsesApi(): Promise<ScriptedModel> {
  return startScriptedModel({
    conversationOf,
    reply: (step, response, body) => reply(isReview(body) ? verdictOn(body) : step, response, body),
    env: (url, home) => {
      const folder = join(home, '.codex');
      writeConfig(folder, url);
      return { CODEX_HOME: folder };
    },
  });
}

/** Keeps what a test has put in the file. A setting that the test made is left as it is. */
function writeConfig(folder: string, url: string): void {
  const path = join(folder, 'config.toml');
  const own = (existsSync(path) ? readFileSync(path, 'utf8') : '').split('\n').filter((line) => !line.endsWith(MARK));
  const settings = {
    // The default model gets one JavaScript tool in place of the shell and patch tools.
    model: '"gpt-5.5"',
    model_provider: '"scripted"',
    'model_providers.scripted': `{ name = "scripted", base_url = "${url}/v1", wire_api = "responses", request_max_retries = 0, stream_max_retries = 0 }`,
    check_for_update_on_startup: 'false',
    'analytics.enabled': 'false',
    'feedback.enabled': 'false',
    'features.plugins': 'false',
    'features.apps': 'false',
  };
  const ours = Object.entries(settings)
    .filter(([name]) => !own.some((line) => line.startsWith(`${name} =`)))
    .map(([name, value]) => `${name} = ${value} ${MARK}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, [...ours, ...own].join('\n'));
}

function conversationOf(path: string, body: JsonObject): SpokenMessage[] | null {
  if (path.split('?')[0] !== '/v1/responses') return null;
  // A call with no tools is the CLI's own, such as for compaction.
  if (toolsOf(body).length === 0 || isReview(body)) return [];
  const items = asObjects(body.input).map(({ type, role, content }) => ({
    isFromModel: role === 'assistant' || type === 'reasoning' || String(type).endsWith('_call'),
    text: textOf(content),
  }));
  // One reply is a run of items.
  return items.filter(({ isFromModel }, index) => !(isFromModel && items[index - 1]?.isFromModel));
}

function isReview(body: JsonObject): boolean {
  return asObject(body.client_metadata)['x-openai-subagent'] === 'guardian';
}

function verdictOn(body: JsonObject): ScriptStep {
  const said = JSON.stringify(body.input).match(/(?<=reviewer: )(allow|deny)/g);
  return { text: JSON.stringify({ outcome: said?.at(-1) ?? 'deny' }) };
}

function toolsOf(body: JsonObject): JsonObject[] {
  return [body, ...asObjects(body.input)].flatMap(({ tools }) => asObjects(tools));
}

function reply(step: ScriptStep, response: ServerResponse, body: JsonObject): void {
  if (step.status !== undefined) {
    sendError(response, step, (type, message) => ({ error: { type, code: type, message } }));
    return;
  }
  const id = `resp_${uniqueId()}`;
  const { input, output, cacheRead } = tokensOf(step);
  const usage = {
    input_tokens: input + cacheRead,
    input_tokens_details: { cached_tokens: cacheRead },
    output_tokens: output,
    total_tokens: input + cacheRead + output,
  };
  const reason = step.stopReason === 'refusal' ? 'content_filter' : 'max_output_tokens';
  sendEvents(response, [
    { type: 'response.created', response: { id } },
    ...(step.thinking === undefined ? [] : streamReasoning(step.thinking)),
    ...(step.text === undefined ? [] : streamMessage(step.text)),
    ...callsOf(step).map((call) => ({ type: 'response.output_item.done', item: callItem(call, toolsOf(body)) })),
    step.stopReason === undefined
      ? { type: 'response.completed', response: { id, usage } }
      : { type: 'response.incomplete', response: { id, usage, incomplete_details: { reason } } },
  ]);
}

function streamReasoning(text: string): JsonObject[] {
  const item = { type: 'reasoning', id: `rs_${uniqueId()}`, summary: [] };
  return [
    { type: 'response.output_item.added', item },
    { type: 'response.reasoning_summary_text.delta', item_id: item.id, summary_index: 0, delta: text },
    { type: 'response.output_item.done', item: { ...item, summary: [{ type: 'summary_text', text }] } },
  ];
}

function streamMessage(text: string): JsonObject[] {
  const item = { type: 'message', id: `msg_${uniqueId()}`, role: 'assistant', content: [] };
  return [
    { type: 'response.output_item.added', item },
    ...wordsOf(text).map((delta) => ({ type: 'response.output_text.delta', item_id: item.id, delta })),
    { type: 'response.output_item.done', item: { ...item, content: [{ type: 'output_text', text }] } },
  ];
}

/** A tool in a namespace, such as an MCP server's, is scripted as `<namespace>.<name>`. */
function callItem({ tool, input }: ScriptedCall, offered: readonly JsonObject[]): JsonObject {
  const [name, namespace] = tool.split('.').reverse();
  const call = { call_id: `call_${uniqueId()}`, name, namespace };
  const takesText = offered
    .flatMap((each) => [each, ...asObjects(each.tools)])
    .some((each) => each.type === 'custom' && each.name === name);
  return takesText
    ? { type: 'custom_tool_call', ...call, input: asString(input.input) ?? '' }
    : { type: 'function_call', ...call, arguments: JSON.stringify(input) };
}
