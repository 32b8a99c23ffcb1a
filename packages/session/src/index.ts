export type {
  Adapter,
  AgentTurn,
  CallOrigin,
  Connection,
  ConnectionHost,
  Description,
  JudgeOptions,
  Launch,
  LaunchContext,
} from './adapter.js';
export { Command } from './command/command.js';
export type { History } from './command/history.js';
export type { PermissionContext, PermissionHandler } from './command/permission-responder.js';
export type { CommandState } from './command/state-watcher.js';
export type { Steering, SteerOptions } from './command/steer.js';
export type { Capabilities } from './controls/capabilities.js';
export type { ConnectionControls, ContextUsage, EffortLevel, McpServerStatus } from './controls/connection-controls.js';
export type { Elicitation, ElicitationAnswer, ElicitationHandler } from './controls/elicitation.js';
export type { RewindOptions, RewindRequest, RewindResult, UnrestoredChange } from './controls/rewind.js';
export type { Task } from './controls/task.js';
export { ActiveCliError, type ErrorCode, type ErrorDetails, type ProcessExit } from './errors.js';
export type { Unsubscribe } from './listeners.js';
export type { CallContext, Gate, Refusal, Verdict } from './modes/gate.js';
export { ModeChange } from './modes/mode-change.js';
export { PermissionMode, type PermissionModeInput, type PermissionModeName } from './modes/permission-mode.js';
export { ProcessMarker } from './process/process-marker.js';
export type { RemoteMachine, SpawnedProcess, Spawner, SpawnerOptions } from './process/spawner.js';
export type { OutputSchema, StandardSchema } from './schemas/output-schema.js';
export { Session } from './session.js';
export { SpawnOptions, type SpawnOptionsInit, type Tap } from './spawn-options.js';
export type {
  ConversationStore,
  ConversationWriter,
  StoredTranscript,
  TranscriptFile,
} from './store/conversation-store.js';
export type { SdkSessionStore } from './store/sdk-store.js';
export type { Prompt, PromptImage, SendOptions } from './turns/prompt.js';
export { type StructuredResult, Turn, type TurnResult } from './turns/turn.js';
export type { EditQuery, EditTargets } from './workspace/edit-targets.js';
export { findObjectionToEdit, findObjectionToRead, type WorkspaceOptions } from './workspace/path-check.js';
