import type { ServerResponse } from 'node:http';
import type { JsonObject } from '@activecli/events';
import { asObjects } from '@activecli/events/wire';
import { sendError, sendEvents, sendJson, textOf, uniqueId } from './http.js';
import { type ScriptedModel, startScriptedModel } from './model-server.js';
import { callsOf, type ScriptStep, type SpokenMessage, TOKENS, tokensOf, wordsOf } from './script.js';

/** In a scripted call's input, stands for the plan file that Claude Code names to the model in plan mode. */
export const PLAN_FILE: string = '<plan file>';

/** Starts a scripted Anthropic Messages API for Claude Code. Each call counts 100 tokens in and 20 out. */
export function startScriptedAnthropicApi(): Promise<ScriptedModel> {
  return startScriptedModel({
    conversationOf,
    reply,
    other: (path) => (path.includes('count_tokens') ? { input_tokens: TOKENS.input } : null),
    env: (url) => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: 'scripted-model-key',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      CLAUDE_CODE_MAX_RETRIES: '0',
      DISABLE_AUTOUPDATER: '1',
    }),
  });
}

function conversationOf(path: string, body: JsonObject): SpokenMessage[] | null {
  if (path.split('?')[0] !== '/v1/messages') return null;
  // A call with no tools is the CLI's own, such as for naming the conversation.
  if (asObjects(body.tools).length === 0) return [];
  return asObjects(body.messages).map(({ role, content }) => ({
    isFromModel: role === 'assistant',
    text: textOf(content),
  }));
}

function reply(step: ScriptStep, response: ServerResponse, body: JsonObject): void {
  if (step.status !== undefined) {
    sendError(response, step, (type, message) => ({ type: 'error', error: { type, message } }));
    return;
  }
  const content = blocksOf(step, body);
  const ending = {
    stop_reason: step.stopReason ?? (callsOf(step).length > 0 ? 'tool_use' : 'end_turn'),
    stop_sequence: null,
  };
  const { input, output, cacheRead } = tokensOf(step);
  const usage = { input_tokens: input, output_tokens: output, cache_read_input_tokens: cacheRead };
  const message = { id: `msg_${uniqueId()}`, type: 'message', role: 'assistant', model: body.model };
  if (body.stream !== true) {
    sendJson(response, 200, { ...message, content, usage, ...ending });
    return;
  }
  const events = [
    { type: 'message_start', message: { ...message, content: [], usage: { ...usage, output_tokens: 1 } } },
    ...content.flatMap(streamBlock),
    { type: 'message_delta', delta: ending, usage },
    { type: 'message_stop' },
  ];
  sendEvents(response, events);
}

function blocksOf(step: ScriptStep, body: JsonObject): JsonObject[] {
  const withPlanFile = (value: unknown): unknown =>
    value === PLAN_FILE
      ? JSON.stringify(body)
          .match(/\/[^\s"`\\]+\/plans\/[\w-]+\.md/g)
          ?.at(-1)
      : value;
  return [
    ...(step.thinking === undefined ? [] : [{ type: 'thinking', thinking: step.thinking, signature: 'scripted' }]),
    ...(step.text === undefined ? [] : [{ type: 'text', text: step.text }]),
    ...callsOf(step).map(({ tool, input }) => ({
      type: 'tool_use',
      id: `toolu_${uniqueId()}`,
      name: tool,
      input: Object.fromEntries(Object.entries(input).map(([name, value]) => [name, withPlanFile(value)])),
    })),
  ];
}

function streamBlock(block: JsonObject, index: number): JsonObject[] {
  const [opening, deltas] = splitBlock(block);
  return [
    { type: 'content_block_start', index, content_block: { ...block, ...opening } },
    ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
    { type: 'content_block_stop', index },
  ];
}

function splitBlock(block: JsonObject): [opening: JsonObject, deltas: JsonObject[]] {
  if (block.type === 'thinking') return [{ thinking: '' }, [{ type: 'thinking_delta', thinking: block.thinking }]];
  if (block.type === 'tool_use') {
    return [{ input: {} }, [{ type: 'input_json_delta', partial_json: JSON.stringify(block.input) }]];
  }
  const words = wordsOf(String(block.text));
  return [{ text: '' }, words.map((text) => ({ type: 'text_delta', text }))];
}
