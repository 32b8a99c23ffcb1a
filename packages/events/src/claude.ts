export { ApiFailureTracker } from './formats/claude/api-failure.js';
export { ClaudeDecoder } from './formats/claude/decoder.js';
export { COMPACTION_ID_PREFIX } from './formats/claude/prompts.js';
export { readToolCall } from './formats/claude/tools.js';
