export { CodexDecoder } from './formats/codex/app-server-decoder.js';
export { codexTaskIdOf } from './formats/codex/app-server-thread.js';
export { CODEX_ASK_PREFIX } from './formats/codex/command-line.js';
export { RolloutDecoder } from './formats/codex/rollout-decoder.js';
export { CODEX_SEED_FAILURE, CODEX_SEED_MARK, readSeededItem } from './formats/codex/seeded-items.js';
export { type CodexCall, readCodexCall } from './formats/codex/tool-calls.js';
