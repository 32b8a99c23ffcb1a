import type { JsonObject } from '@activecli/events';

/** The words that are known, and any that a later release adds. */
type Word<Known extends string> = Known | (string & {});

type ToolUse = { tool_name: string; tool_input: JsonObject; tool_use_id: string };
type Subagent = { agent_id: string; agent_type: string };
type Stopping = { stop_hook_active: boolean; last_assistant_message?: string };
type Todo = { task_id: string; task_subject: string; task_description?: string };
type ModelSwitch = { from_model: string; to_model: string; requested_model: string | null; source: string };
type McpQuestion = { mcp_server_name: string; mode?: Word<'form' | 'url'>; elicitation_id?: string };
type Compaction = { trigger: Word<'manual' | 'auto'> };

/** The fields of each event's input, beside those that all have. */
type Inputs = {
  PreToolUse: ToolUse;
  PostToolUse: ToolUse & { tool_response: unknown; duration_ms?: number };
  PostToolUseFailure: ToolUse & { error: string; is_interrupt?: boolean; duration_ms?: number };
  PostToolBatch: { tool_calls: readonly (ToolUse & { tool_response?: unknown })[] };
  PermissionDenied: ToolUse & { reason: string };
  PreSkillShellCommand: ToolUse & { command_name: string; invoked_by: Word<'user' | 'claude'> };
  UserPromptSubmit: { prompt: string };
  UserPromptExpansion: { prompt: string; expansion_type: string; command_name: string; command_args: string };
  MessageDisplay: { turn_id: string; message_id: string; index: number; final: boolean; delta: string };
  Notification: { message: string; title?: string; notification_type: string };
  Setup: { trigger: Word<'init' | 'maintenance'> };
  SessionStart: { source: Word<'startup' | 'resume' | 'fork' | 'clear' | 'compact'> };
  SessionEnd: { reason: string };
  Stop: Stopping;
  StopFailure: { error: string; error_details?: string; last_assistant_message?: string };
  Interrupt: { source: Word<'user' | 'session' | 'system'>; reason: string };
  SubagentStart: Subagent;
  SubagentStop: Subagent & Stopping & { agent_transcript_path: string };
  TeammateIdle: { teammate_name: string; team_name: string };
  TaskCreated: Todo;
  TaskCompleted: Todo;
  PreCompact: Compaction & { custom_instructions: string | null };
  PostCompact: Compaction & { compact_summary: string };
  PreModelSwitch: ModelSwitch;
  PostModelSwitch: ModelSwitch;
  Elicitation: McpQuestion & { message: string; url?: string; requested_schema?: JsonObject };
  ElicitationResult: McpQuestion & { action: Word<'accept' | 'decline' | 'cancel'>; content?: JsonObject };
  ConfigChange: { source: string; file_path?: string };
  InstructionsLoaded: { file_path: string; memory_type: string; load_reason: string };
  WorktreeCreate: { name: string };
  WorktreeRemove: { worktree_path: string };
  CwdChanged: { old_cwd: string; new_cwd: string };
  DirectoryAdded: { directory: string; source: string };
  FileChanged: { file_path: string; event: Word<'change' | 'add' | 'unlink'> };
};

type Context = { additionalContext?: string };
type Decision = { permissionDecision?: 'allow' | 'ask' | 'deny'; permissionDecisionReason?: string };
type Watch = { watchPaths?: readonly string[] };
type McpAnswer = { action?: 'accept' | 'decline' | 'cancel'; content?: JsonObject };

/** The fields of `hookSpecificOutput`, for the events that take one. */
type SpecificOutputs = {
  PreToolUse: Decision & Context & { updatedInput?: JsonObject };
  PostToolUse: Context & { updatedToolOutput?: unknown };
  PostToolUseFailure: Context;
  PostToolBatch: Context;
  PermissionDenied: { retry?: boolean };
  PreSkillShellCommand: Decision & { updatedInput?: JsonObject };
  UserPromptSubmit: Context & { sessionTitle?: string };
  UserPromptExpansion: Context;
  MessageDisplay: { displayContent?: string };
  Notification: Context;
  Setup: Context;
  SessionStart: Context;
  Stop: Context;
  SubagentStart: Context;
  SubagentStop: Context;
  PreModelSwitch: Decision;
  PostModelSwitch: Context;
  Elicitation: McpAnswer;
  ElicitationResult: McpAnswer;
  WorktreeCreate: { worktreePath: string };
  CwdChanged: Watch;
  FileChanged: Watch;
};

/** The name of a hook event of Claude Code. `PermissionRequest` is not among them: `onPermission` takes its place. */
export type HookEvent = keyof Inputs;

/** What a hook for an event is given, in the CLI's own field names. */
export type HookInput<Event extends HookEvent = HookEvent> = Event extends HookEvent
  ? JsonObject &
      Readonly<Inputs[Event]> & {
        /** The event. */
        readonly hook_event_name: Event;
        /** The conversation's id. */
        readonly session_id: string;
        /** The conversation's file, where the CLI runs. */
        readonly transcript_path: string;
        /** The CLI's present working directory. */
        readonly cwd: string;
        /** The mode of the process, in the CLI's own word. */
        readonly permission_mode?: string;
        /** The id of the subagent that the event is about. Absent in the main conversation. */
        readonly agent_id?: string;
      }
  : never;

/** What a hook for an event may return, in the CLI's own field names. */
export type HookOutput<Event extends HookEvent = HookEvent> = {
  /** `false` ends the turn. */
  readonly continue?: boolean;
  /** With `continue: false`: why. */
  readonly stopReason?: string;
  /** `block` stops what the event announces. */
  readonly decision?: 'approve' | 'block';
  /** With `decision`: why. */
  readonly reason?: string;
  /** A warning for the user. */
  readonly systemMessage?: string;
  /** Keeps the hook's output out of the transcript. */
  readonly suppressOutput?: boolean;
  /** What only this event takes. `hookEventName` is filled in if it is left out. */
  readonly hookSpecificOutput?: Event extends keyof SpecificOutputs
    ? Readonly<
        SpecificOutputs[Event] & {
          /** The event that the hook answers. It is filled in if it is left out. */
          hookEventName?: Event;
        }
      >
    : never;
};
