import type { PermissionRequestEvent } from '@activecli/events';
import type { Connection } from '../adapter/adapter.js';
import type { Elicitation, ElicitationAnswer } from '../adapter/elicitation.js';
import type { Handoff } from '../handoff/handoff.js';
import type { PermissionMode } from '../modes/permission-mode.js';
import type { Subscribers } from '../updates/subscribers.js';
import type { Permissions, RequestContext } from './permissions.js';

/** The `Session` or `Command` that a process works for. */
export interface ProcessOwner {
  readonly subscribers: Subscribers;
  /** With the option `history`. */
  readonly handoff?: Handoff | null;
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
