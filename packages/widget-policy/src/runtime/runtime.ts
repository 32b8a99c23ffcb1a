import type { AbstractEvent } from '@activecli/events';
import {
  ActiveCliError,
  type Adapter,
  type CallContext,
  Command,
  PermissionMode,
  type SendOptions,
  SpawnOptions,
  type SpawnOptionsInit,
  type Turn,
  type Unsubscribe,
} from '@activecli/session';
import { decideByKind } from '../matrix.js';
import { checkMode, type WidgetMode } from '../modes.js';
import { mergePolicy, type PermissionPolicy } from '../policy.js';
import { DEFAULT_SETTINGS } from '../settings.js';
import { PolicyEnforcer, type Rules, type ToolDecision } from './policy-enforcer.js';

/** The options of a `Command`, and those of the policy. A `gate` can refuse what the policy allows. */
export interface WidgetRuntimeOptions extends Omit<SpawnOptionsInit, 'permissionMode'> {
  /** The mode of a run that names none. Default: `acceptEdits`. */
  readonly permissionMode?: WidgetMode;
  /** Laid over the default policy, field by field. */
  readonly permissionPolicy?: Partial<PermissionPolicy> | null;
  /**
   * Gets each decision before it takes effect, for an audit log. A promise is waited for. If it throws or rejects, the
   * call is refused and `onError` is told, so that nothing is allowed unrecorded.
   */
  readonly onDecision?: ((decision: ToolDecision, context: CallContext) => unknown) | null;
}

/** One prompt, and the rules that hold for it alone. */
export interface RunOptions extends Pick<SendOptions, 'images' | 'signal'> {
  /** Reaches the model as text: the agent does not act on an `@/path` or a `/command` in it. */
  readonly prompt: string;
  /** Default: the runtime's. */
  readonly permissionMode?: WidgetMode;
  /** Laid over the runtime's policy, field by field. */
  readonly permissionPolicy?: Partial<PermissionPolicy> | null;
}

/** One conversation under a policy. It spawns on first use, and resumes after a stop or a crash. */
export interface WidgetRuntime extends AsyncDisposable {
  /** The conversation's id, as last reported. Store it to resume later. */
  readonly sessionId: string | null;
  /** The id of the live process, if there is one. */
  readonly pid: number | null;
  /** Queues a prompt. @throws `invalid_option` for an empty prompt, an unknown mode or a misspelt policy. */
  run(options: RunOptions): Turn;
  /** Starts the process ahead of the first prompt. Rejects with `unsupported` if the agent can't be held to a policy. */
  start(): Promise<void>;
  /** Ends the running turn as `interrupted`; queued ones go on. */
  interrupt(): Promise<void>;
  /** Ends the process and its background tasks, and the running and queued turns as `interrupted`. */
  stop(): Promise<void>;
  /** Calls the listener with every event of every run. */
  subscribe(listener: (event: AbstractEvent) => unknown): Unsubscribe;
  /** Calls the listener with each error that has no caller to go to. */
  onError(listener: (error: ActiveCliError) => unknown): Unsubscribe;
}

/**
 * Puts an agent under the matrix. The agent stays in an asking mode whatever the widget mode is, and the runtime
 * decides each call.
 *
 * @throws `invalid_option`
 */
export function createWidgetRuntime(adapter: Adapter, options: WidgetRuntimeOptions = {}): WidgetRuntime {
  const { permissionMode, permissionPolicy, onDecision = null, ...spawnInit } = checkObject('The options', options);
  const defaults = layRules(
    { mode: DEFAULT_SETTINGS.permissionMode, policy: DEFAULT_SETTINGS.permissionPolicy },
    { permissionMode, permissionPolicy },
  );
  if (onDecision !== null && typeof onDecision !== 'function') throw invalid('onDecision must be a function.');
  const spawnOptions = new SpawnOptions(spawnInit);
  const enforcer = new PolicyEnforcer({
    workingDirectory: spawnOptions.workingDirectory,
    protectedPaths: adapter.protectedPaths,
    hostGate: spawnOptions.gate,
    onDecision,
  });
  const command = new Command(adapter, {
    ...spawnOptions,
    permissionMode: PermissionMode.ASK_BEFORE_EDIT,
    gate: (call, context) => enforcer.gate(call, context),
  });
  command.onPermission((request, context) => enforcer.answer(request, context));
  let hasAllowedCommands = false;

  return {
    get sessionId(): string | null {
      return command.sessionId;
    },
    get pid(): number | null {
      return command.pid;
    },
    run(run: RunOptions): Turn {
      const { prompt, images, signal, ...choice } = checkObject('The argument of run', run);
      const rules = layRules(defaults, choice);
      const allowsCommands = decideByKind('execute', rules.mode, rules.policy).action === 'allow';
      // A command that is already running makes no call that could be refused.
      const stopBackgroundTasks = hasAllowedCommands && !allowsCommands;
      const turn = command.send(prompt, { images, signal, literal: true, stopBackgroundTasks });
      hasAllowedCommands ||= allowsCommands;
      enforcer.register(turn, rules);
      return turn;
    },
    start: () => command.start(),
    interrupt: () => command.interrupt(),
    stop: () => command.stop(),
    subscribe: (listener) => command.subscribe(listener),
    onError: (listener) => command.onError(listener),
    [Symbol.asyncDispose]: () => command.stop(),
  };
}

function layRules(base: Rules, choice: Pick<RunOptions, 'permissionMode' | 'permissionPolicy'>): Rules {
  const { permissionMode = base.mode, permissionPolicy, ...rest } = choice;
  const [unknown] = Object.keys(rest);
  if (unknown !== undefined) {
    throw invalid(
      `run has no option "${unknown}". It takes prompt, permissionMode, permissionPolicy, images and signal.`,
    );
  }
  try {
    return { mode: checkMode(permissionMode), policy: mergePolicy(base.policy, permissionPolicy) };
  } catch (cause) {
    throw new ActiveCliError('invalid_option', (cause as Error).message, { cause });
  }
}

function checkObject<T>(name: string, value: T): T {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) throw invalid(`${name} must be an object.`);
  return value;
}

function invalid(message: string): ActiveCliError {
  return new ActiveCliError('invalid_option', message);
}
