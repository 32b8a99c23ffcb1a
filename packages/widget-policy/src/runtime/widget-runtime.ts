import type { CallContext, Command, SendOptions, SpawnOptionsInit, Steering, Turn } from '@activecli/session';
import type { WidgetMode } from '../modes.js';
import type { PermissionPolicy } from '../policy.js';
import type { ToolDecision } from './policy-enforcer.js';

/** The options of a `Command`, and those of the policy. A `gate` can refuse what the policy allows. */
export interface WidgetRuntimeOptions<Schemas = Record<string, unknown>>
  extends Omit<SpawnOptionsInit<Schemas>, 'permissionMode'> {
  /** The mode of a run that names none. Default: `acceptEdits`. */
  readonly permissionMode?: WidgetMode;
  /** The runtime's policy, which overrides the default field by field. */
  readonly permissionPolicy?: Partial<PermissionPolicy> | null;
  /**
   * Gets each decision before it takes effect, for an audit log. A promise is waited for. If it throws or rejects, the
   * call is refused and `onError` is told, so that nothing is allowed unrecorded.
   */
  readonly onDecision?: ((decision: ToolDecision, context: CallContext) => unknown) | null;
}

/** One prompt, and the rules that hold for it alone. */
export interface RunOptions extends Pick<SendOptions, 'images' | 'signal' | 'output'> {
  /** The prompt, which reaches the model as text: the agent does not act on an `@/path` or a `/command` in it. */
  readonly prompt: string;
  /** The widget mode of this run. Default: the runtime's. */
  readonly permissionMode?: WidgetMode;
  /** The policy of this run, which overrides the runtime's field by field. */
  readonly permissionPolicy?: Partial<PermissionPolicy> | null;
}

/**
 * One conversation under a policy. It spawns on first use, and resumes after a stop or a crash. It has those members of
 * a `Command` that can't get around the policy.
 */
export interface WidgetRuntime
  extends AsyncDisposable,
    Pick<
      Command,
      | 'interrupt'
      | 'stop'
      | 'history'
      | 'rewind'
      | 'contextUsage'
      | 'compact'
      | 'stopTask'
      | 'mcpStatus'
      | 'setEffort'
      | 'subscribe'
      | 'onUpdate'
      | 'onState'
      | 'onError'
    > {
  /** The conversation's id, as last reported. Store it to resume later. */
  readonly sessionId: Command['sessionId'];
  /** The id of the live process, if there is one. */
  readonly pid: Command['pid'];
  /** What the conversation is doing. Background tasks alone leave it `idle`. */
  readonly state: Command['state'];
  /** Which controls the agent has. An ACP agent tells some only when it starts, so read this after `start`. */
  readonly capabilities: Command['capabilities'];
  /** The background tasks that are running. */
  readonly tasks: Command['tasks'];
  /** Queues a prompt. @throws `invalid_option` for an empty prompt, an unknown mode or a misspelt policy. */
  run(options: RunOptions): Turn;
  /** Adds text to the run under way, under that run's rules. If the run ends first, the text becomes the next run. */
  steer(text: string, options?: Pick<SendOptions, 'images'>): Promise<Steering>;
  /**
   * Sets the mode, and any fields of the policy, for later runs that name none. With `now`, a call of a running or queued
   * run must be allowed by these rules too, until that run ends. If they allow fewer commands, background commands are ended.
   *
   * @throws `invalid_option` for an unknown mode or a misspelt policy.
   */
  setPermissions(
    mode: WidgetMode,
    options?: { readonly now?: boolean; readonly permissionPolicy?: Partial<PermissionPolicy> | null },
  ): void;
  /** Starts the process ahead of the first prompt. Rejects with `unsupported` if the agent can't be held to a policy. */
  start(): Promise<void>;
}
