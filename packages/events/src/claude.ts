export { ApiFailureTracker } from './events/claude/api-failure.js';
export { claudeDetailOf } from './events/claude/detail.js';
export { readToolCall } from './events/claude/tools.js';
export { ClaudeDecoder } from './formats/claude/decoder.js';
export { ClaudeLogDecoder } from './formats/claude/log-decoder.js';
export { projectFolderNameOf } from './formats/claude/project-folder.js';
export { COMPACTION_ID_PREFIX } from './formats/claude/prompts.js';
export { SEEDED_ID_PREFIX, SEEDED_TOOL_PREFIX } from './formats/claude/seeded.js';
