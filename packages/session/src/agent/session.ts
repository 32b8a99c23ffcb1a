import type { AbstractEvent, ControlRequest, JsonObject, Update } from '@activecli/events';
import type { Adapter } from '../adapter/adapter.js';
import { checkOptions } from '../check-options.js';
import { ignore } from '../deferred.js';
import { type ActiveCliError, invalidOption, type ProcessExit } from '../errors.js';
import { Handoff } from '../handoff/handoff.js';
import type { Unsubscribe } from '../listeners.js';
import { ModeChange } from '../modes/mode-change.js';
import type { PermissionMode } from '../modes/permission-mode.js';
import { SpawnOptions, type SpawnOptionsInit } from '../options/spawn-options.js';
import { TurnQueue } from '../queue/turn-queue.js';
import { TurnState } from '../queue/turn-state.js';
import { SEND_RULES, type SendOptions, toPrompt } from '../turns/prompt.js';
import type { Turn, TurnResult } from '../turns/turn.js';
import { Subscribers } from '../updates/subscribers.js';
import type { UpdateOptions } from '../updates/update-stream.js';
import { AgentProcess } from './agent-process.js';

/** One CLI process. It leaves permission requests and restarts to its host; most hosts want a `Command`. */
export class Session implements AsyncDisposable {
  /** Resolves after the handshake, when `mode` and `id` are known. It need not be awaited. */
  readonly ready: Promise<void>;
  /** Resolves once the process and all it started are gone. Never rejects. */
  readonly closed: Promise<ProcessExit>;
  readonly #subscribers: Subscribers;
  readonly #queue = new TurnQueue((state) => this.#run(state));
  readonly #agent: AgentProcess;
  #requestedMode: PermissionMode | null;

  private constructor(adapter: Adapter, options: SpawnOptions) {
    if (options.idleShutdownMs !== null) {
      throw invalidOption("A Session can't resume, so idleShutdownMs needs a Command.");
    }
    this.#subscribers = new Subscribers(adapter);
    this.#requestedMode = options.permissionMode;
    this.#agent = new AgentProcess(adapter, options, {
      subscribers: this.#subscribers,
      handoff: options.history && new Handoff(options.history, this.#subscribers.updates),
      isBusy: () => this.#queue.isBusy,
      onModeChosen: (mode) => {
        this.#requestedMode = mode;
      },
    });
    this.closed = this.#agent.closed;
    this.ready = this.#agent.link.ready.then(ignore);
    this.ready.catch(ignore);
  }

  /** Starts a process, and returns at once. The process waits for a session with the same id that is still stopping. */
  static start<Schemas>(adapter: Adapter, options: SpawnOptions | SpawnOptionsInit<Schemas> = {}): Session {
    return new Session(adapter, new SpawnOptions(options as SpawnOptionsInit));
  }

  /** The conversation's id, as last reported. */
  get id(): string | null {
    return this.#agent.sessionId;
  }

  /** The process id, once there is a process. */
  get pid(): number | null {
    return this.#agent.channel.pid;
  }

  /** The mode that the CLI last reported; `null` before it has, or if that is none of the five. */
  get mode(): PermissionMode | null {
    return this.#agent.modes.reported;
  }

  /** Whether the given mode takes a new process, judged by the mode that the CLI last reported. */
  requiresRestartFor(mode: PermissionMode | null | undefined): boolean {
    return new ModeChange(this.mode).requiresRestart(mode);
  }

  /** Queues a prompt, to run in the session's own mode. @throws `invalid_option` for an empty prompt. */
  send(prompt: string, options: SendOptions = {}): Turn {
    checkOptions('send', options, SEND_RULES);
    const request = { prompt: toPrompt(prompt, options), mode: this.#requestedMode, output: options.output };
    return this.#queue.add(new TurnState(request, this.#subscribers), options);
  }

  /** Calls the listener with every event. */
  subscribe(listener: (event: AbstractEvent) => unknown): Unsubscribe {
    return this.#subscribers.events.add(listener);
  }

  /** Calls the listener with every update. */
  onUpdate(listener: (update: Update) => unknown, options: UpdateOptions = {}): Unsubscribe {
    return this.#subscribers.updates.subscribe(listener, options);
  }

  /** Calls the listener with each error that has no caller to go to. */
  onError(listener: (error: ActiveCliError) => unknown): Unsubscribe {
    return this.#subscribers.errors.add(listener);
  }

  /** Sends what a request's `approve`, `deny` or `cancel` returned. A late or second answer is dropped. */
  respond(answer: JsonObject): void {
    this.#agent.permissions.respond(answer);
  }

  /** Sends a control request, and resolves with the body of the reply. */
  request(request: ControlRequest): Promise<JsonObject> {
    return this.#agent.control('answer a control request', (connection) => connection.request?.(request));
  }

  /** Ends the running turn as `interrupted`. If the CLI does not comply in time, it is stopped. */
  async interrupt(): Promise<void> {
    await Promise.all([this.#queue.interrupt(), this.#agent.turns.interruptAgentTurn()]);
  }

  /** Ends the process, and the running and queued turns as `interrupted`. Can be awaited, repeated or ignored. */
  async stop(): Promise<void> {
    await Promise.all([this.#queue.abandon(), this.#agent.stop()]);
  }

  /** Calls `stop`, so that `await using` ends the process. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.stop();
  }

  async #run(state: TurnState): Promise<TurnResult> {
    if (this.#agent.turns.hasPrompted) await this.#agent.switcher.trySwitch(state.mode);
    else await this.#agent.link.ready;
    return this.#agent.run(state);
  }
}
