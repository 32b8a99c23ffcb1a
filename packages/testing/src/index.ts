export { type FakeAction, type FakeCli, type FakeCliOptions, fakeCli, misbehave } from './fake-cli/fake-cli.js';
export { PLAN_FILE, startScriptedAnthropicApi } from './model/anthropic-api.js';
export { startScriptedChatCompletionsApi } from './model/chat-completions-api.js';
export { startScriptedGeminiApi } from './model/gemini-api.js';
export { type ModelDialect, type ScriptedModel, startScriptedModel } from './model/model-server.js';
export { startScriptedResponsesApi } from './model/responses-api.js';
export { type ScriptedCall, type ScriptStep, type SpokenMessage, script } from './model/script.js';
