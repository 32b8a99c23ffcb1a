import type { AbstractEvent, JsonObject, PermissionRequestEvent } from '@activecli/events';
import type { Adapter, Description } from '../adapter.js';
import { AgentProcess } from '../agent/agent-process.js';
import type { ActiveCliError } from '../errors.js';
import { Subscribers, type Unsubscribe } from '../listeners.js';
import type { PermissionMode } from '../modes/permission-mode.js';
import { objectionToEdit } from '../modes/workspace-edit.js';
import { checkOption, SpawnOptions, type SpawnOptionsInit, toMode } from '../spawn-options.js';
import type { SendOptions } from '../turns/prompt.js';
import type { Turn, TurnResult } from '../turns/turn.js';
import { TurnQueue } from '../turns/turn-queue.js';
import { INTERRUPTED, type TurnState } from '../turns/turn-state.js';
import { type PermissionHandler, PermissionResponder } from './permission-responder.js';
import { ProcessManager } from './process-manager.js';

/** One conversation, over as many processes as it takes. It spawns on first use, and resumes after a stop or a crash. */
export class Command implements AsyncDisposable {
  readonly #adapter: Adapter;
  readonly #options: SpawnOptions;
  readonly #subscribers = new Subscribers();
  readonly #queue: TurnQueue;
  readonly #responder: PermissionResponder;
  readonly #processes: ProcessManager;
  readonly #describing = new Set<AgentProcess>();
  #requestedMode: PermissionMode | null;
  #stops = 0;

  /** @throws `invalid_option` */
  constructor(adapter: Adapter, options: SpawnOptionsInit = {}) {
    const warn = (error: ActiveCliError): void => this.#subscribers.errors.emit(error);
    this.#adapter = adapter;
    this.#options = new SpawnOptions(options);
    this.#requestedMode = this.#options.permissionMode;
    this.#queue = new TurnQueue((state) => this.#run(state), warn);
    this.#responder = new PermissionResponder(
      (paths) => objectionToEdit(paths, this.#options.workingDirectory, adapter.protectedPaths) === null,
      warn,
    );
    this.#processes = new ProcessManager(adapter, this.#options, {
      subscribers: this.#subscribers,
      onPermission: (agent, request, context) => void this.#responder.serve(agent, request, context),
      onModeChosen: (mode) => this.setPermissions(mode),
    });
  }

  /** The conversation's id, as last reported. Store it to resume later. */
  get sessionId(): string | null {
    return this.#processes.sessionId;
  }

  /** The id of the live process, if there is one. */
  get pid(): number | null {
    const channel = this.#processes.current?.channel;
    return channel?.isAlive ? channel.pid : null;
  }

  /** The mode that the CLI last reported; `null` before it has, or if that is none of the five. */
  get mode(): PermissionMode | null {
    return this.#processes.current?.modes.reported ?? null;
  }

  /** The mode that the next `send` will run in; `null` leaves that to the CLI's own settings. */
  get requestedMode(): PermissionMode | null {
    return this.#requestedMode;
  }

  /** Whether work that a turn started in the background is still running. `stop` ends it. */
  get hasBackgroundTasks(): boolean {
    return this.#processes.current?.hasBackgroundTasks ?? false;
  }

  /** Chooses the mode for prompts sent from now on. @throws `invalid_option` for a name that is no mode's. */
  setPermissions(mode: PermissionMode | string): void {
    checkOption('permissionMode', mode);
    this.#requestedMode = toMode(mode);
  }

  /**
   * Changes the model, for later processes too. Rejects, and changes nothing, if a live CLI turns it down.
   * `null` withdraws the choice and leaves it to the CLI, which may keep the conversation's last model.
   */
  async setModel(model: string | null): Promise<void> {
    if (model !== null) checkOption('model', model);
    await this.#processes.setModel(model);
  }

  /** Sets the one function that decides permission requests. With none, or if it throws, they are denied. */
  onPermission(handler: PermissionHandler): Unsubscribe {
    return this.#responder.setHandler(handler);
  }

  /**
   * Returns the request's approval, and approves its like unasked from now on: the same command, an edit with the same
   * tool inside the workspace, or any other tool on the same paths. The mode and the gate still come first.
   *
   * @param covers - Replaces that notion of "its like". It sees later requests for the same tool.
   */
  approveForConversation(
    request: PermissionRequestEvent,
    covers?: (later: PermissionRequestEvent) => boolean,
  ): JsonObject {
    this.#responder.remember(request, covers);
    return request.approve();
  }

  /** Calls the listener with each error that has no caller to go to, such as that of a turn nobody awaits. */
  onError(listener: (error: ActiveCliError) => unknown): Unsubscribe {
    return this.#subscribers.errors.add(listener);
  }

  /** Calls the listener with every event of every process. */
  subscribe(listener: (event: AbstractEvent) => unknown): Unsubscribe {
    return this.#subscribers.events.add(listener);
  }

  /** Starts the process ahead of the first prompt, if none is running or on its way. */
  async start(): Promise<void> {
    const stops = this.#stops;
    // A prompt that arrives in the meantime starts the process itself, in its own mode.
    await this.#processes.open(this.#requestedMode, () => this.#stops !== stops || this.#queue.isBusy);
  }

  /**
   * Queues a prompt, to run in the mode that is chosen now. With `stopBackgroundTasks`, whatever earlier turns have left
   * running is ended first, by replacing the process.
   *
   * @throws `invalid_option` for an empty prompt.
   */
  send(prompt: string, options: SendOptions & { readonly stopBackgroundTasks?: boolean } = {}): Turn {
    const { stopBackgroundTasks = false, ...sendOptions } = options;
    return this.#queue.add(prompt, sendOptions, this.#requestedMode, stopBackgroundTasks);
  }

  /** Ends the running turn as `interrupted`; queued ones go on. If the CLI does not comply in time, it is stopped. */
  interrupt(): Promise<void> {
    return this.#queue.interrupt();
  }

  /** Asks a process of its own what this installation offers here. No model is called. */
  async describe(): Promise<Description> {
    const apart = { sessionId: null, resume: false, fork: false, permissionMode: null, model: this.#processes.model };
    const agent = new AgentProcess(this.#adapter, new SpawnOptions({ ...this.#options, ...apart }), {
      subscribers: new Subscribers(),
    });
    this.#describing.add(agent);
    try {
      return await agent.call('describe itself', (connection) => connection.describe?.());
    } finally {
      await agent.channel.stop();
      this.#describing.delete(agent);
    }
  }

  /** Ends the process, and the running and queued turns as `interrupted`. Can be awaited, repeated or ignored. */
  async stop(): Promise<void> {
    this.#stops++;
    const agents = [this.#processes.current, ...this.#describing];
    await Promise.all([this.#queue.abandon(), ...agents.map((agent) => agent?.channel.stop())]);
  }

  /** The same as `stop`. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.stop();
  }

  async #run(state: TurnState): Promise<TurnResult> {
    if (state.stopsBackgroundTasks && this.hasBackgroundTasks) await this.#processes.current?.channel.stop();
    const agent = await this.#processes.processFor(state.mode, () => state.isSettled);
    return agent === null ? INTERRUPTED : agent.run(state);
  }
}
