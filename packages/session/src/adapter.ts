import type {
  AbstractEvent,
  ControlRequest,
  JsonObject,
  PermissionRequestEvent,
  ResultEvent,
  ToolCall,
} from '@activecli/events';
import type { ActiveCliError } from './errors.js';
import type { Verdict } from './modes/gate.js';
import type { PermissionMode } from './modes/permission-mode.js';
import type { SpawnOptions } from './spawn-options.js';
import type { Prompt } from './turns/prompt.js';

/** Teaches ActiveCli one CLI that speaks a JSON object per line. It keeps no state: each process gets a connection. */
export interface Adapter {
  /** The agent's name, for messages. */
  readonly name: string;
  /** Files and folders in a workspace that configure the agent, such as `.claude`. A policy does not let them be edited. */
  readonly protectedPaths: readonly string[];
  /** How to start the CLI. Throws `unsupported` or `mode_unavailable` for an option that it can't honour. */
  launch(options: SpawnOptions): Launch;
  /** Opens the connection for a process that is being started. */
  connect(host: ConnectionHost): Connection;
}

/** A command to start, with no shell. */
export interface Launch {
  readonly executable: string;
  readonly args: readonly string[];
  /** Laid over the environment that the host chose. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** The conversation's id, if the arguments fix it. */
  readonly sessionId?: string;
  /** A sentence on how to install the CLI, shown when the executable is missing. */
  readonly installHint?: string;
}

/**
 * The protocol of one process. The session puts a deadline on each call but `prompt`, and stops waiting when the
 * process ends, so a connection needs no timers and may leave promises pending.
 */
export interface Connection {
  /** Gets each JSON object that the CLI prints, in order. */
  receive(message: JsonObject): void;
  /** Resolves when a prompt may be written. By then it has reported the mode and the session id. */
  handshake(): Promise<void>;
  /**
   * Writes a prompt; one is in flight at a time. Resolves with the result that ends its turn, having emitted it, or
   * with `null` if an interrupt withdrew the prompt before it ran.
   */
  prompt(prompt: Prompt): Promise<ResultEvent | null>;
  /** Makes the pending `prompt` resolve soon. If it does not, the process is stopped. */
  interrupt(): void;
  /** The `requestId` that an answer is for, or `null` if the object is no answer. */
  requestIdOf(answer: JsonObject): string | null;
  /** Writes the answer to an open request. Called at most once for a request. */
  respond(answer: JsonObject, request: PermissionRequestEvent): void;
  /** Changes mode in place, and reports the new one. Unless that is the mode asked for, the process is replaced. */
  switchMode?(mode: PermissionMode): Promise<void>;
  /** Changes model in place. Without it, the process is replaced. */
  setModel?(model: string): Promise<void>;
  /** Sends a control request, and resolves with the body of the reply. */
  request?(request: ControlRequest): Promise<JsonObject>;
  /** Says what the installation offers, without calling a model. */
  describe?(): Promise<Description>;
  /** Whether work that an earlier turn started is still running. */
  readonly hasBackgroundTasks?: boolean;
  /** Called once, when the process is stopped or lost. */
  close?(): void;
}

/** Where a call or request comes from, as far as the connection can tell. */
export interface CallOrigin {
  /** It belongs to a background task from an earlier turn, not to the prompt in flight. */
  readonly background?: boolean;
}

/** What the session does for a {@link Connection}. */
export interface ConnectionHost {
  readonly options: SpawnOptions;
  /** The chosen mode, or the reported one if that is tighter; `null` if the host chose none. */
  readonly enforcedMode: PermissionMode | null;
  /** Writes one line to the CLI. */
  write(message: JsonObject): void;
  /** Delivers an event to subscribers and, unless it is from the background, to the running turn. */
  emit(event: AbstractEvent, origin?: CallOrigin): void;
  /** Runs the host's gate on a call, and then, unless `gateOnly`, the rules of `enforcedMode`. Never rejects. */
  judge(call: ToolCall, options?: CallOrigin & { readonly gateOnly?: boolean }): Promise<Verdict>;
  /** Emits a request and holds it open until the host answers. Its `requestId` must be unique in the process. */
  ask(request: PermissionRequestEvent, origin?: CallOrigin): void;
  /** Closes an open request that the CLI no longer waits for. */
  withdraw(requestId: string): void;
  /** Keeps the idle deadline from firing while the CLI waits for work in the host. */
  busyWith<T>(work: Promise<T>): Promise<T>;
  /** Records the mode that the CLI is in; `null` if it is none of the five. */
  reportMode(mode: PermissionMode | null): void;
  /**
   * Records a mode that the host chose by way of the protocol, such as by approving a plan. It lasts for this
   * `turn` or for the `conversation`. Never call it for a change that the CLI or the model made.
   */
  chooseMode(mode: PermissionMode, scope: 'turn' | 'conversation'): void;
  /** Records the conversation's id. */
  reportSessionId(sessionId: string): void;
  /** Tells the host's `onError` of a fault that the process survives. */
  reportError(error: ActiveCliError): void;
  /** Stops the process, and rejects all that waits on it with this error. */
  fail(error: ActiveCliError): void;
}

/** What an installation of a CLI offers in a directory. */
export interface Description {
  readonly commands: readonly { readonly name: string; readonly description: string }[];
  /** `id` is what `setModel` takes. */
  readonly models: readonly { readonly id: string; readonly name: string; readonly description: string }[];
  /** The settings in force, in the CLI's own words. */
  readonly settings: JsonObject;
  /** The CLI's own description, untouched. */
  readonly raw: JsonObject;
}
