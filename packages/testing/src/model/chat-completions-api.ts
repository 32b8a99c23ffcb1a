import type { ServerResponse } from 'node:http';
import type { JsonObject } from '@activecli/events';
import { asObjects } from '@activecli/events/wire';
import { sendError, sendEvents, sendJson, textOf, uniqueId } from './http.js';
import { type ScriptedModel, startScriptedModel } from './model-server.js';
import { callsOf, type ScriptStep, type SpokenMessage, tokensOf, wordsOf } from './script.js';
import { mergeSettings } from './settings-file.js';

const FINISH_REASONS = { max_tokens: 'length', refusal: 'content_filter' } as const;

const OPENCODE_MODEL = { attachment: true, modalities: { input: ['text', 'image'], output: ['text'] } };

/**
 * Starts a scripted OpenAI Chat Completions API for opencode and Copilot CLI. Each call counts 100 tokens in and 20
 * out. `env(home)` serves both CLIs, and gives opencode the models `scripted/first` and `scripted/second` in
 * `<home>/.config/opencode/opencode.json`.
 */
export function startScriptedChatCompletionsApi(): Promise<ScriptedModel> {
  return startScriptedModel({
    conversationOf,
    reply,
    env: (url, home) => ({ ...pointOpencodeAt(`${url}/v1`, home), ...pointCopilotAt(`${url}/v1`) }),
  });
}

function pointOpencodeAt(baseURL: string, home: string): Record<string, string> {
  const scripted = {
    npm: '@ai-sdk/openai-compatible',
    options: { baseURL, apiKey: 'scripted-model-key' },
    models: { first: OPENCODE_MODEL, second: OPENCODE_MODEL },
  };
  mergeSettings([home, '.config', 'opencode', 'opencode.json'], { model: 'scripted/first', provider: { scripted } });
  return {
    OPENCODE_DISABLE_MODELS_FETCH: '1',
    OPENCODE_DISABLE_AUTOUPDATE: '1',
    OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
    npm_config_offline: 'true',
  };
}

function pointCopilotAt(baseUrl: string): Record<string, string> {
  return {
    COPILOT_PROVIDER_BASE_URL: baseUrl,
    COPILOT_MODEL: 'first',
    COPILOT_OFFLINE: 'true',
    COPILOT_AUTO_UPDATE: 'false',
  };
}

function conversationOf(path: string, body: JsonObject): SpokenMessage[] | null {
  if (path.split('?')[0] !== '/v1/chat/completions') return null;
  // A call with no tools is the CLI's own, such as for naming the conversation.
  if (asObjects(body.tools).length === 0) return [];
  // A tool's result may quote a subagent's script, which is not this conversation's.
  return asObjects(body.messages).map(({ role, content }) => ({
    isFromModel: role === 'assistant',
    text: role === 'tool' ? '' : textOf(content),
  }));
}

function reply(step: ScriptStep, response: ServerResponse, body: JsonObject): void {
  if (step.status !== undefined) {
    sendError(response, step, (type, message) => ({ error: { type, code: type, message } }));
    return;
  }
  const calls = callsOf(step).map(({ tool, input }, index) => ({
    index,
    id: `call_${uniqueId()}`,
    type: 'function',
    function: { name: tool, arguments: JSON.stringify(input) },
  }));
  const usualEnd = calls.length > 0 ? 'tool_calls' : 'stop';
  const ending = {
    index: 0,
    finish_reason: step.stopReason === undefined ? usualEnd : FINISH_REASONS[step.stopReason],
  };
  const head = { id: `chatcmpl-${uniqueId()}`, created: 0, model: body.model };
  const usage = usageOf(step);
  if (body.stream !== true) {
    const message = { role: 'assistant', content: step.text ?? null, ...(calls.length > 0 && { tool_calls: calls }) };
    sendJson(response, 200, { ...head, object: 'chat.completion', choices: [{ ...ending, message }], usage });
    return;
  }
  const deltas = [
    ...(step.thinking === undefined ? [] : [{ reasoning_content: step.thinking }]),
    ...(step.text === undefined ? [] : wordsOf(step.text).map((content) => ({ content }))),
    ...calls.map((call) => ({ tool_calls: [call] })),
  ];
  const chunk = { ...head, object: 'chat.completion.chunk' };
  sendEvents(response, [
    ...deltas.map((delta) => ({ ...chunk, choices: [{ index: 0, delta: { role: 'assistant', ...delta } }] })),
    { ...chunk, choices: [{ ...ending, delta: {} }], usage },
    '[DONE]',
  ]);
}

function usageOf(step: ScriptStep): JsonObject {
  const { input, output, cacheRead } = tokensOf(step);
  return {
    prompt_tokens: input + cacheRead,
    prompt_tokens_details: { cached_tokens: cacheRead },
    completion_tokens: output,
    total_tokens: input + cacheRead + output,
  };
}
