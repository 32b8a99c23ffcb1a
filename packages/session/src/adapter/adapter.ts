import type {
  AbstractEvent,
  Decoder,
  JsonObject,
  PermissionRequestEvent,
  ResultEvent,
  ToolCall,
} from '@activecli/events';
import type { ActiveCliError } from '../errors.js';
import type { DetailedCall, Verdict } from '../modes/gate.js';
import type { PermissionMode } from '../modes/permission-mode.js';
import type { TranscriptFile } from '../options/conversation-store.js';
import type { SpawnOptions } from '../options/spawn-options.js';
import type { Launch } from '../process/launch.js';
import type { TranscriptFormat } from '../store/compare-copies.js';
import type { StoredTranscript } from '../store/stored-transcript.js';
import type { OutputSchema } from '../turns/output-schema.js';
import type { Prompt } from '../turns/prompt.js';
import type { WorkspaceOptions } from '../workspace/path-check.js';
import type { Workspace } from '../workspace/workspace.js';
import type { CallOrigin, JudgeOptions } from './call-origin.js';
import type { Capabilities } from './capabilities.js';
import type { ConnectionControls } from './connection-controls.js';
import type { ConnectionDescription } from './description.js';
import type { Elicitation, ElicitationAnswer } from './elicitation.js';
import type { HostToolServer } from './host-tool-server.js';
import type { Task } from './task.js';

/** Teaches ActiveCli one CLI that speaks a JSON object per line. It keeps no state: each process gets a connection. */
export interface Adapter {
  /** The agent's name, for messages. */
  readonly name: string;
  /** Files and folders in a workspace that configure the agent. They are protected along with ActiveCli's own list. */
  readonly protectedPaths: readonly string[];
  /** Folders that count as the workspace, for reads and edits. A relative one starts at the working directory. */
  readonly additionalDirectories?: readonly string[] | undefined;
  /** What the agent can do, as far as that is known before it starts. */
  readonly capabilities?: Partial<Capabilities>;
  /** A schema that the adapter gives the CLI for every turn. The session checks each structured output against it. */
  readonly outputSchema?: OutputSchema | undefined;
  /**
   * Looks at the workspace before each process, on the disk where the CLI will run. It can refuse the start, and what it
   * resolves with is the `findings` of that process's context.
   */
  inspect?(workspace: Workspace): Promise<unknown>;
  /** How to start the CLI. Throws `unsupported` or `mode_unavailable` for an option that it can't honour. */
  launch(options: SpawnOptions, context?: LaunchContext): Launch;
  /** Opens the connection for a process that is being started. */
  connect(host: ConnectionHost): Connection;
  /**
   * With a `store`: puts the stored conversation where the CLI will find it, before the process starts. An adapter
   * that claims the `store` capability does that here or in its handshake, and saves rows through `host.transcript`.
   * It gives each local file to `transcript.join` before it writes over it.
   */
  restore?(files: readonly TranscriptFile[], options: SpawnOptions, transcript: StoredTranscript): Promise<void>;
  /** How `transcript.join` reads this agent's rows. Without it, a row is known by all that it holds. */
  readonly transcriptFormat?: TranscriptFormat;
  /**
   * Makes a decoder for the `raw` of this adapter's events, and for its CLI's logs. Only events that the kit built have
   * updates without one.
   */
  createDecoder?(): Decoder;
  /**
   * Where the CLI stores its conversations, for the `activecli log` commands: a path, which may begin with `~`. Each
   * `.jsonl` file below it is one conversation, named after its id, that the decoder reads.
   */
  readonly logFolder?: string | undefined;
}

/** What a conversation brings to its next process. */
export interface LaunchContext {
  /** The prompt that the process is started for, if there is one. */
  readonly prompt: Prompt | null;
  /** Whether the process is started only to `describe` the CLI, and so should store no conversation. */
  readonly isOnlyDescribing?: boolean;
  /** What the adapter's `inspect` resolved with. */
  readonly findings?: unknown;
}

/**
 * The protocol of one process. The session puts a deadline on each call but `prompt`, `steer` and `compact`, and
 * stops waiting when the process ends, so a connection needs no timers and may leave promises pending.
 */
export interface Connection extends ConnectionControls {
  /** Gets each JSON object that the CLI prints, in order. */
  receive(message: JsonObject): void;
  /** Resolves when a prompt may be written. By then it has reported the mode and the session id. */
  handshake(): Promise<void>;
  /**
   * Writes a prompt; one is in flight at a time. Resolves with the result that ends its turn, having emitted it, or
   * with `null` if an interrupt withdrew the prompt before it ran.
   */
  prompt(prompt: Prompt): Promise<ResultEvent | null>;
  /** Whether this process can run a prompt, such as one with another output schema. If not, it is replaced. */
  canRun?(prompt: Prompt): boolean;
  /**
   * Ends the pending `prompt` soon, and any turn that the CLI began by itself. If it does not, or without this method,
   * the process is stopped.
   */
  interrupt?(): void;
  /** The `requestId` that an answer is for, or `null` if the object is no answer. */
  requestIdOf(answer: JsonObject): string | null;
  /** What an answer decides. Without it, updates show a call as running until its result says otherwise. */
  outcomeOf?(answer: JsonObject, request: PermissionRequestEvent): 'approved' | 'denied' | 'cancelled';
  /** Writes the answer to an open request. Called at most once for a request. */
  respond(answer: JsonObject, request: PermissionRequestEvent): void;
  /** Changes mode in place, and reports the new one. Unless that is the mode asked for, the process is replaced. */
  switchMode?(mode: PermissionMode): Promise<void>;
  /**
   * Changes the mode of work that is under way, from its next tool call. Without it, or if it rejects, a tighter mode
   * ends that work by stopping the process.
   */
  switchModeNow?(mode: PermissionMode): Promise<void>;
  /** Changes model in place. Without it, the process is replaced. */
  setModel?(model: string): Promise<void>;
  /** Says what the installation offers, without calling a model. */
  describe?(): Promise<ConnectionDescription>;
  /** Whether `describe` leaves the conversation as it is, so that a live process may be asked. */
  readonly canDescribeLive?: boolean;
  /** Whether the host has left calls to the CLI's own rules, so that one which runs unasked is no `mode_violated`. */
  readonly leavesCallsToCli?: boolean;
  /** Whether work that an earlier turn started is still running. */
  readonly hasBackgroundTasks?: boolean;
  /** The background tasks that are running. Each has the id that its updates have. */
  readonly tasks?: readonly Task[];
  /** What the handshake showed of the agent, laid over the adapter's `capabilities`. */
  readonly capabilities?: Partial<Capabilities>;
  /** Why the connection lacks a capability, such as the release that it needs. `null` leaves the general error. */
  explainUnsupported?(capability: keyof Capabilities): ActiveCliError | null;
  /**
   * Called as the process is being stopped, while it can still be written to. Its signal then waits for the promise,
   * for 2 s at most, so that the CLI can store a running call as cut short. `null` has the signal sent at once.
   */
  windDown?(): Promise<unknown> | null;
  /** Called once, when the process is stopped or lost. */
  close?(): void;
}

/** A turn that the CLI began by itself. It is interrupted, timed and paid for as a prompt's turn is. */
export interface AgentTurn {
  /** The prompt whose mode holds for the turn's calls: the tightest of those named, or `null` if none was. */
  readonly promptId: string | null;
  /** Ends the turn, with its result or with `null` if it has none of its own. Emit the result first. */
  end(result: ResultEvent | null): void;
}

/** What the session does for a {@link Connection}. */
export interface ConnectionHost {
  /** The options that this process was started with. With any `deny` or `ask` rule, they have a `gate`. */
  readonly options: SpawnOptions;
  /** Where the agent works, as `findObjectionToEdit` and `findObjectionToRead` take it. */
  readonly workspace: WorkspaceOptions;
  /** The context that the adapter's `launch` was given for this process. */
  readonly context: LaunchContext;
  /** The conversation's transcript in the host's `store`; `null` if the host has set none. */
  readonly transcript: StoredTranscript | null;
  /** The host's tools; `null` if it has none. An adapter that gives them to its agent claims the capability `hostTools`. */
  readonly hostTools: HostToolServer | null;
  /** The chosen mode, or the reported one if that is tighter; `null` if the host chose none. */
  readonly enforcedMode: PermissionMode | null;
  /** The mode that holds for a call: `enforcedMode`, or that of the prompt which began its work if that is tighter. */
  modeFor(origin: CallOrigin): PermissionMode | null;
  /** Writes one line to the CLI. */
  write(message: JsonObject): void;
  /** Delivers an event to subscribers and, unless it is from the background, to the running turn. */
  emit(event: AbstractEvent, origin?: CallOrigin): void;
  /** Runs the host's gate and rules on a call and, unless `gateOnly`, its mode. Never rejects. */
  judge(call: ToolCall | DetailedCall, options?: JudgeOptions): Promise<Verdict>;
  /**
   * Emits a request and holds it open until the host answers. Its `requestId` must be unique in the process. If its
   * mode forbids the call, then or while it is open, the session denies it. One that a rule decides is answered unasked.
   */
  ask(request: PermissionRequestEvent, options?: JudgeOptions): void;
  /** Puts an MCP server's question to the host. Never rejects. Abort the signal if the CLI stops waiting. */
  elicit(elicitation: Elicitation, signal?: AbortSignal): Promise<ElicitationAnswer>;
  /** Closes an open request that the CLI no longer waits for. */
  withdraw(requestId: string): void;
  /** Resolves once the model calls so far are charged. If that passed the budget, `interrupt` has been called. */
  charged(): Promise<void>;
  /** Keeps the idle deadline from firing while the CLI waits for work in the host. */
  busyWith<T>(work: Promise<T>, origin?: CallOrigin): Promise<T>;
  /** Tells of a turn that the CLI began by itself. @param promptIds - The prompts whose work it may go on with. */
  beginAgentTurn(promptIds: readonly string[]): AgentTurn;
  /** Records the mode that the CLI is in; `null` if it is none of the five. */
  reportMode(mode: PermissionMode | null): void;
  /**
   * Records a mode that the host chose by way of the protocol, such as by approving a plan. It lasts for this
   * `turn` or for the `conversation`. Never call it for a change that the CLI or the model made.
   */
  chooseMode(mode: PermissionMode, scope: 'turn' | 'conversation'): void;
  /** Records a model that the user chose by way of a prompt, such as `/model`, so that later processes keep it. */
  chooseModel(model: string): void;
  /** Records the conversation's id. */
  reportSessionId(sessionId: string): void;
  /** Tells the host's `onError` of a fault that the process survives. */
  reportError(error: ActiveCliError): void;
  /** Stops the process, and rejects all that waits on it. In a turn, `mode_unavailable` becomes `mode_violated`. */
  fail(error: ActiveCliError): void;
}
