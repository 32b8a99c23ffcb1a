export { ClaudeAdapter } from './adapter.js';
export { ClaudeArgv } from './argv.js';
export { PlanRequestEvent } from './events/plan-request-event.js';
export { type Question, QuestionRequestEvent } from './events/question-request-event.js';
export type { ClaudeHook, ClaudeHooks } from './hooks/hook.js';
export type { InProcessMcpServer } from './mcp/mcp-bridge.js';
export type { ClaudeAdapterOptions, McpServerConfig, SubagentDefinition } from './options.js';
export { ClaudePermissionFlag } from './permission-flag.js';
