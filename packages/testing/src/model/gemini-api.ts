import type { ServerResponse } from 'node:http';
import type { JsonObject } from '@activecli/events';
import { asObject, asObjects } from '@activecli/events/wire';
import { sendError, sendEvents, sendJson, textOf } from './http.js';
import { type ScriptedModel, startScriptedModel } from './model-server.js';
import { callsOf, type ScriptStep, type SpokenMessage, TOKENS, tokensOf, wordsOf } from './script.js';
import { mergeSettings } from './settings-file.js';

const FINISH_REASONS = { max_tokens: 'MAX_TOKENS', refusal: 'SAFETY' } as const;

const RETRY_INFO = 'type.googleapis.com/google.rpc.RetryInfo';

const OFFLINE_SETTINGS: Readonly<Record<string, JsonObject>> = {
  security: { auth: { selectedType: 'gemini-api-key' } },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
};

/**
 * Starts a scripted Gemini API for Gemini CLI. Each call counts 100 tokens in and 20 out. No variable turns off that
 * CLI's usage statistics and update checks, so `env(home)` also does that in `<home>/.gemini/settings.json`.
 */
export function startScriptedGeminiApi(): Promise<ScriptedModel> {
  return startScriptedModel({
    conversationOf,
    reply,
    other: (path) => (path.includes(':countTokens') ? { totalTokens: TOKENS.input } : null),
    env: (url, home) => {
      mergeSettings([home, '.gemini', 'settings.json'], OFFLINE_SETTINGS);
      return {
        GOOGLE_GEMINI_BASE_URL: url,
        GEMINI_API_KEY: 'scripted-model-key',
        // With no model named, the CLI first asks one model which other to use.
        GEMINI_MODEL: 'gemini-2.5-flash',
        GEMINI_CLI_NO_RELAUNCH: 'true',
      };
    },
  });
}

function conversationOf(path: string, body: JsonObject): SpokenMessage[] | null {
  if (!/:(streamG|g)enerateContent/.test(path)) return null;
  // A call that offers no functions is the CLI's own, such as for summing up the conversation.
  if (!asObjects(body.tools).some((tool) => asObjects(tool.functionDeclarations).length > 0)) return [];
  return asObjects(body.contents).map(({ role, parts }) => ({
    isFromModel: role === 'model',
    text: textOf(parts),
  }));
}

function reply(step: ScriptStep, response: ServerResponse, body: JsonObject, path: string): void {
  if (step.status !== undefined) {
    // This API gives the time to wait in the body, and Gemini CLI reads no header.
    const seconds = Number(new Headers(step.headers).get('retry-after'));
    const details = seconds > 0 ? [{ '@type': RETRY_INFO, retryDelay: `${seconds}s` }] : undefined;
    sendError(response, step, (_type, message) => ({
      error: { code: step.status, status: step.error?.type, message, details },
    }));
    return;
  }
  const parts = [
    ...(step.thinking === undefined ? [] : [{ text: step.thinking, thought: true }]),
    ...(step.text === undefined ? [] : wordsOf(step.text).map((text) => ({ text }))),
    ...callsOf(step).map(({ tool, input }) => ({ functionCall: { name: tool, args: input } })),
  ];
  if (!path.includes(':streamGenerateContent')) {
    // The CLI repeats a call of its own that expects JSON until it gets some.
    const expectsJson = asObject(body.generationConfig).responseMimeType === 'application/json';
    sendJson(response, 200, lastChunk(step, expectsJson ? [{ text: '{}' }] : parts));
    return;
  }
  const chunks = [
    ...parts.slice(0, -1).map((part) => ({ candidates: [{ content: { role: 'model', parts: [part] } }] })),
    lastChunk(step, parts.slice(-1)),
  ];
  sendEvents(response, chunks);
}

function lastChunk(step: ScriptStep, parts: readonly JsonObject[]): JsonObject {
  const { input, output, cacheRead } = tokensOf(step);
  const finishReason = step.stopReason === undefined ? 'STOP' : FINISH_REASONS[step.stopReason];
  return {
    candidates: [{ content: { role: 'model', parts }, finishReason }],
    usageMetadata: {
      promptTokenCount: input + cacheRead,
      cachedContentTokenCount: cacheRead,
      candidatesTokenCount: output,
      totalTokenCount: input + cacheRead + output,
    },
  };
}
