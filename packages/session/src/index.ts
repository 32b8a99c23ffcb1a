export type { Adapter, Connection, ConnectionHost } from './adapter/adapter.js';
export type { Capabilities } from './adapter/capabilities.js';
export type { ContextUsage, EffortLevel, McpServerStatus } from './adapter/connection-controls.js';
export type { Description, OfferedModel } from './adapter/description.js';
export type { Elicitation, ElicitationAnswer, ElicitationHandler } from './adapter/elicitation.js';
export type { RewindOptions, RewindResult, UnrestoredChange } from './adapter/rewind.js';
export type { Task } from './adapter/task.js';
export { Session } from './agent/session.js';
export { Command, type History } from './command/command.js';
export { OpenRequests } from './command/open-requests.js';
export type { PermissionContext, PermissionHandler } from './command/permission-responder.js';
export type { CommandState } from './command/state-watcher.js';
export type { Steering, SteerOptions } from './command/steer.js';
export { ActiveCliError, type ErrorCode, type ErrorDetails, type ProcessExit } from './errors.js';
export type { Unsubscribe } from './listeners.js';
export type { CallContext, DetailedCall, Gate, Refusal, Ruling } from './modes/gate.js';
export { ModeChange } from './modes/mode-change.js';
export { PermissionMode, type PermissionModeInput, type PermissionModeName } from './modes/permission-mode.js';
export { Budget, type BudgetOptions } from './options/budget.js';
export type {
  ConversationStore,
  ConversationWriter,
  TranscriptFile,
} from './options/conversation-store.js';
export type { HistorySource } from './options/history.js';
export type { HostTool, HostToolContext, HostTools } from './options/host-tools.js';
export type { Rule, Rules } from './options/rules.js';
export type { SdkSessionStore } from './options/sdk-store.js';
export { type Price, SpawnOptions, type SpawnOptionsInit, type Tap } from './options/spawn-options.js';
export type {
  EditQuery,
  EditTargets,
  RemoteMachine,
  SpawnedProcess,
  Spawner,
  SpawnerOptions,
} from './options/spawner.js';
export type { Launch } from './process/launch.js';
export { ProcessMarker } from './process/process-marker.js';
export type { OutputSchema, StandardSchema } from './turns/output-schema.js';
export type { Prompt, PromptImage, SendOptions } from './turns/prompt.js';
export { type StructuredResult, Turn, type TurnResult } from './turns/turn.js';
export type { UpdateOptions } from './updates/update-stream.js';
export { findObjectionToEdit, findObjectionToRead, type WorkspaceOptions } from './workspace/path-check.js';
