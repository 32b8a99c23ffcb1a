import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import type { JsonObject } from '@activecli/events';
import { asObject, asObjects, asString } from '@activecli/events/wire';
import { type ScriptedModel, sendJson, startScriptedModel } from './model-server.js';
import { callsOf, type ScriptStep, type SpokenMessage, TOKENS, wordsOf } from './script.js';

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
      keepOffline(join(home, '.gemini'));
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

/** Keeps the other settings that a test has put there. */
function keepOffline(folder: string): void {
  const path = join(folder, 'settings.json');
  const settings: Record<string, unknown> = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
  for (const [name, section] of Object.entries(OFFLINE_SETTINGS)) {
    settings[name] = { ...asObject(settings[name]), ...section };
  }
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, JSON.stringify(settings));
}

function conversationOf(path: string, body: JsonObject): SpokenMessage[] | null {
  if (!/:(streamG|g)enerateContent/.test(path)) return null;
  // A call that offers no functions is one of the CLI's own errands, such as summing up the conversation.
  if (!asObjects(body.tools).some((tool) => asObjects(tool.functionDeclarations).length > 0)) return [];
  return asObjects(body.contents).map(({ role, parts }) => ({
    isFromModel: role === 'model',
    text: asObjects(parts)
      .map((part) => asString(part.text) ?? '')
      .join('\n'),
  }));
}

function reply(step: ScriptStep, response: ServerResponse, body: JsonObject, path: string): void {
  if (step.status !== undefined) {
    sendJson(response, step.status, { error: { code: step.status, message: 'The script fails here.' } });
    return;
  }
  const parts = [
    ...(step.thinking === undefined ? [] : [{ text: step.thinking, thought: true }]),
    ...(step.text === undefined ? [] : wordsOf(step.text).map((text) => ({ text }))),
    ...callsOf(step).map(({ tool, input }) => ({ functionCall: { name: tool, args: input } })),
  ];
  if (!path.includes(':streamGenerateContent')) {
    // An errand that expects JSON is repeated until it gets some.
    const expectsJson = asObject(body.generationConfig).responseMimeType === 'application/json';
    sendJson(response, 200, lastChunk(expectsJson ? [{ text: '{}' }] : parts));
    return;
  }
  const chunks = [
    ...parts.slice(0, -1).map((part) => ({ candidates: [{ content: { role: 'model', parts: [part] } }] })),
    lastChunk(parts.slice(-1)),
  ];
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join(''));
}

function lastChunk(parts: readonly JsonObject[]): JsonObject {
  return {
    candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }],
    usageMetadata: {
      promptTokenCount: TOKENS.input,
      candidatesTokenCount: TOKENS.output,
      totalTokenCount: TOKENS.input + TOKENS.output,
    },
  };
}
