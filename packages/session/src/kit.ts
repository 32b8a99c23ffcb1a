export { checkOptions, type OptionRule, optionRules } from './kit/check-options.js';
export { JsonRpc } from './kit/json-rpc.js';
export type { McpServerConfig } from './kit/mcp-server.js';
