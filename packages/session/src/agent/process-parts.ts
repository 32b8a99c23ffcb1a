import type { PermissionRequestEvent } from '@activecli/events';
import type { Adapter, Connection } from '../adapter/adapter.js';
import type { Elicitation, ElicitationAnswer } from '../adapter/elicitation.js';
import type { Task } from '../adapter/task.js';
import type { CallContext } from '../modes/gate.js';
import type { ModeState } from '../modes/mode-state.js';
import type { PermissionMode } from '../modes/permission-mode.js';
import type { TranscriptSaver } from '../store/transcript-saver.js';
import type { Subscribers } from '../updates/subscribers.js';
import type { WorkspaceOptions } from '../workspace/path-check.js';
import type { BackgroundCommands } from './background-commands.js';
import type { Channel } from '../channel/channel.js';
import type { Elicitations } from './elicitations.js';
import type { Permissions } from './permissions.js';
import type { ProcessOutput } from './process-output.js';
import type { TurnRunner } from './turn-runner.js';
import type { UnaskedCalls } from './unasked-calls.js';

/** The `Session` or `Command` that a process works for. */
export interface ProcessOwner {
  readonly subscribers: Subscribers;
  /** Whether it has turns to run. */
  isBusy?(): boolean;
  /** Runs after the handshake, and before anything else is asked of the process. */
  prepare?(connection: Connection): Promise<void>;
  onPermission?(permissions: Permissions, request: PermissionRequestEvent, context: RequestContext): void;
  onElicitation?(elicitation: Elicitation, signal: AbortSignal): Promise<ElicitationAnswer>;
  /** The host chose a mode for the rest of the conversation, by way of the protocol. */
  onModeChosen?(mode: PermissionMode): void;
  onModelChosen?(model: string): void;
  /** The process started, ended, or began or ceased to work or to wait. */
  onChange?(): void;
}

export type RequestContext = CallContext & {
  readonly signal: AbortSignal;
  readonly needsPerson: boolean;
  readonly isOneOff: boolean;
};

/** The parts of one process, as each of them sees the others. */
export interface ProcessParts {
  readonly adapter: Adapter;
  readonly owner: ProcessOwner;
  readonly channel: Channel;
  readonly modes: ModeState;
  readonly turns: TurnRunner;
  readonly output: ProcessOutput;
  readonly permissions: Permissions;
  readonly elicitations: Elicitations;
  readonly commands: BackgroundCommands;
  readonly unasked: UnaskedCalls;
  readonly workspace: WorkspaceOptions;
  readonly transcript: TranscriptSaver | null;
  readonly tasks: readonly Task[];
  readonly hasBackgroundTasks: boolean;
  readonly leavesCallsToCli: boolean;
  /** `null` until the process is spawned. */
  readonly connection: Connection | null;
  sessionId: string | null;
  call<T>(task: string, method: (connection: Connection) => Promise<T> | undefined): Promise<T>;
}
