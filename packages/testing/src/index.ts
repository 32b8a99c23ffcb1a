export { type FakeAction, type FakeCli, type FakeCliOptions, fakeCli, misbehave } from './fake-cli/fake-cli.js';
export { PLAN_FILE, startScriptedAnthropicApi } from './model/anthropic-api.js';
export { startScriptedGeminiApi } from './model/gemini-api.js';
export type { ScriptedModel } from './model/model-server.js';
export { type ScriptedCall, type ScriptStep, script } from './model/script.js';
