export { checkOptions, type OptionRule, optionRules } from './kit/check-options.js';
export { EventBuilder, type EventLabels, type TurnOutcome } from './kit/event-builder.js';
export { JsonRpc } from './kit/json-rpc.js';
export type { McpServerConfig } from './kit/mcp-server.js';
export { PermissionRequests } from './kit/permission-requests.js';
export type { ToolRequest } from './kit/tool-request.js';
export { toJsonSchema } from './schemas/output-schema.js';
