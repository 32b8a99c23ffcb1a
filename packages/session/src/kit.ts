export { HOST_TOOL_SERVER, type OptionRule, optionRules } from '@activecli/events/wire';
export type { AgentTurn, LaunchContext } from './adapter/adapter.js';
export type { CallOrigin, JudgeOptions } from './adapter/call-origin.js';
export type { ConnectionControls } from './adapter/connection-controls.js';
export type { ConnectionDescription } from './adapter/description.js';
export type { HistoryMessage, PastToolCall } from './adapter/history-message.js';
export type {
  HostToolAddress,
  HostToolCallOptions,
  HostToolResult,
  HostToolServer,
} from './adapter/host-tool-server.js';
export type { RewindRequest } from './adapter/rewind.js';
export { checkOptions } from './check-options.js';
export { deferred } from './deferred.js';
export { defineAdapter } from './definition/define-adapter.js';
export type { AdapterDefinition, AdapterIo, LaunchOptions, LineRequest, Supports } from './definition/definition.js';
export type { Meaning } from './definition/meaning.js';
export type { ToolDefinition } from './definition/tools.js';
export { invalidOption } from './errors.js';
export { quoteToolCall } from './handoff/quote.js';
export { type Answers, checkAnswers, checkMode } from './kit/answers.js';
export { elicitationOf } from './kit/elicitation-of.js';
export { EventBuilder, type EventLabels } from './kit/event-builder.js';
export { JsonRpc } from './kit/json-rpc.js';
export { asTyped, literalText } from './kit/literal-text.js';
export type { McpServerConfig } from './kit/mcp-server.js';
export { PermissionRequests } from './kit/permission-requests.js';
export {
  type Openings,
  refuseImages,
  refuseLeaks,
  refuseOtherOpenings,
  refuseServersLikeHostTools,
  refuseWorkspaceCode,
} from './kit/refusals.js';
export { isAtLeast, releaseIn } from './kit/release.js';
export { Responses } from './kit/responses.js';
export { SHARED_ADAPTER_RULES, type SharedAdapterOptions } from './kit/shared-options.js';
export { pathsOf } from './kit/tool-events.js';
export type { Examination, ToolRequest } from './kit/tool-request.js';
export { outcomeOf, type TurnOutcome } from './kit/turn-outcome.js';
export type { Verdict } from './modes/gate.js';
export { definitionsOf, type HostToolDefinition } from './options/host-tools.js';
export { hostOfRule, nameOfRule, restrictionsOf, restrictsTool } from './options/rules.js';
export { checkUpdates, collectEntries } from './options/update-list.js';
export { findExecutable } from './process/find-executable.js';
export { quote } from './process/shell-quote.js';
export { spawnerOptionsOf } from './process/start-cli.js';
export type { TranscriptFormat } from './store/compare-copies.js';
export { wholeRowKey } from './store/row-key.js';
export type { JoinedFile, LocalCopy, StoredTranscript } from './store/stored-transcript.js';
export { inertText } from './turns/inert-text.js';
export { toJsonSchema } from './turns/output-schema.js';
export { asCommand } from './turns/prompt.js';
export type { AgentDisk } from './workspace/agent-disk.js';
export { type InstructionNames, Instructions } from './workspace/instructions.js';
export { configPathsIn, PROTECTED_PATHS, SECRETS_GLOBS } from './workspace/protected-paths.js';
export { readingsOf } from './workspace/read-only-command.js';
export { findRestrictedFiles, findSecretsFiles, pathsReadBy, type Reading } from './workspace/searches.js';
export { parseShellLine } from './workspace/shell-line.js';
export type { Workspace } from './workspace/workspace.js';
