import type { AbstractEvent, JsonObject, PermissionRequestEvent } from '@activecli/events';
import type { Adapter, Description } from '../adapter.js';
import type { ActiveCliError } from '../errors.js';
import { Link } from '../link/link.js';
import { Audience, type Unsubscribe } from '../listeners.js';
import type { PermissionMode } from '../modes/permission-mode.js';
import { objectionToEdit } from '../modes/workspace-edit.js';
import { checkOption, SpawnOptions, type SpawnOptionsInit, toMode } from '../spawn-options.js';
import { INTERRUPTED, type Job } from '../turns/job.js';
import type { SendOptions } from '../turns/prompt.js';
import type { Turn, TurnResult } from '../turns/turn.js';
import { TurnQueue } from '../turns/turn-queue.js';
import { LinkKeeper } from './link-keeper.js';
import { PermissionDesk, type PermissionHandler } from './permission-desk.js';

/** One conversation, over as many processes as it takes. It spawns on first use, and resumes after a stop or a crash. */
export class Command implements AsyncDisposable {
  readonly #adapter: Adapter;
  readonly #options: SpawnOptions;
  readonly #audience = new Audience();
  readonly #queue: TurnQueue;
  readonly #desk: PermissionDesk;
  readonly #keeper: LinkKeeper;
  readonly #describing = new Set<Link>();
  #requestedMode: PermissionMode | null;
  #stops = 0;

  /** @throws `invalid_option` */
  constructor(adapter: Adapter, options: SpawnOptionsInit = {}) {
    const warn = (error: ActiveCliError): void => this.#audience.errors.emit(error);
    this.#adapter = adapter;
    this.#options = new SpawnOptions(options);
    this.#requestedMode = this.#options.permissionMode;
    this.#queue = new TurnQueue((job) => this.#run(job), warn);
    this.#desk = new PermissionDesk(
      (paths) => objectionToEdit(paths, this.#options.workingDirectory, adapter.protectedPaths) === null,
      warn,
    );
    this.#keeper = new LinkKeeper(adapter, this.#options, {
      audience: this.#audience,
      onPermission: (link, request, context) => void this.#desk.serve(link, request, context),
      onModeChosen: (mode) => this.setPermissions(mode),
    });
  }

  /** The conversation's id, as last reported. Store it to resume later. */
  get sessionId(): string | null {
    return this.#keeper.sessionId;
  }

  /** The id of the live process, if there is one. */
  get pid(): number | null {
    const channel = this.#keeper.link?.channel;
    return channel?.isAlive ? channel.pid : null;
  }

  /** The mode that the CLI last reported; `null` before it has, or if that is none of the five. */
  get mode(): PermissionMode | null {
    return this.#keeper.link?.modes.reported ?? null;
  }

  /** The mode that the next `send` will run in; `null` leaves that to the CLI's own settings. */
  get requestedMode(): PermissionMode | null {
    return this.#requestedMode;
  }

  /** Whether work that a turn started in the background is still running. `stop` ends it. */
  get hasBackgroundTasks(): boolean {
    return this.#keeper.link?.hasBackgroundTasks ?? false;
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
    await this.#keeper.setModel(model);
  }

  /** Sets the one function that decides permission requests. With none, or if it throws, they are denied. */
  onPermission(handler: PermissionHandler): Unsubscribe {
    return this.#desk.setHandler(handler);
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
    this.#desk.remember(request, covers);
    return request.approve();
  }

  /** Calls the listener with each error that has no caller to go to, such as that of a turn nobody awaits. */
  onError(listener: (error: ActiveCliError) => unknown): Unsubscribe {
    return this.#audience.errors.add(listener);
  }

  /** Calls the listener with every event of every process. */
  subscribe(listener: (event: AbstractEvent) => unknown): Unsubscribe {
    return this.#audience.events.add(listener);
  }

  /** Starts the process ahead of the first prompt, if none is running or on its way. */
  async start(): Promise<void> {
    const stops = this.#stops;
    // A prompt that arrives in the meantime starts the process itself, in its own mode.
    await this.#keeper.open(this.#requestedMode, () => this.#stops !== stops || this.#queue.isBusy);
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
    const apart = { sessionId: null, resume: false, fork: false, permissionMode: null, model: this.#keeper.model };
    const link = new Link(this.#adapter, new SpawnOptions({ ...this.#options, ...apart }), {
      audience: new Audience(),
    });
    this.#describing.add(link);
    try {
      return await link.call('describe itself', (connection) => connection.describe?.());
    } finally {
      await link.channel.stop();
      this.#describing.delete(link);
    }
  }

  /** Ends the process, and the running and queued turns as `interrupted`. Can be awaited, repeated or ignored. */
  async stop(): Promise<void> {
    this.#stops++;
    const links = [this.#keeper.link, ...this.#describing];
    await Promise.all([this.#queue.abandon(), ...links.map((link) => link?.channel.stop())]);
  }

  /** The same as `stop`. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.stop();
  }

  async #run(job: Job): Promise<TurnResult> {
    if (job.stopsBackgroundTasks && this.hasBackgroundTasks) await this.#keeper.link?.channel.stop();
    const link = await this.#keeper.linkFor(job.mode, () => job.isSettled);
    return link === null ? INTERRUPTED : link.run(job);
  }
}
