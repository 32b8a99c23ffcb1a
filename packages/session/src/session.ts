import type { AbstractEvent, ControlRequest, JsonObject } from '@activecli/events';
import type { Adapter } from './adapter.js';
import { ignore } from './deferred.js';
import type { ActiveCliError, ProcessExit } from './errors.js';
import { Link } from './link/link.js';
import { Audience, type Unsubscribe } from './listeners.js';
import { ModeChange } from './modes/mode-change.js';
import type { PermissionMode } from './modes/permission-mode.js';
import { SpawnOptions, type SpawnOptionsInit } from './spawn-options.js';
import type { Job } from './turns/job.js';
import type { SendOptions } from './turns/prompt.js';
import type { Turn, TurnResult } from './turns/turn.js';
import { TurnQueue } from './turns/turn-queue.js';

/** One CLI process. It leaves permission requests and restarts to its host; most hosts want a `Command`. */
export class Session implements AsyncDisposable {
  /** Resolves after the handshake, when `mode` and `id` are known. It need not be awaited. */
  readonly ready: Promise<void>;
  /** Resolves once the process and all it started are gone. Never rejects. */
  readonly closed: Promise<ProcessExit>;
  readonly #audience = new Audience();
  readonly #queue = new TurnQueue(
    (job) => this.#run(job),
    (error) => this.#audience.errors.emit(error),
  );
  readonly #link: Link;
  #requestedMode: PermissionMode | null;

  private constructor(adapter: Adapter, options: SpawnOptions) {
    this.#requestedMode = options.permissionMode;
    this.#link = new Link(adapter, options, {
      audience: this.#audience,
      onModeChosen: (mode) => {
        this.#requestedMode = mode;
      },
    });
    this.closed = this.#link.channel.closed;
    this.ready = this.#link.ready.then(ignore);
    this.ready.catch(ignore);
  }

  /** Returns at once. If a session with the same id is still stopping, the process starts after that one is gone. */
  static start(adapter: Adapter, options: SpawnOptions | SpawnOptionsInit = {}): Session {
    return new Session(adapter, new SpawnOptions(options));
  }

  /** The conversation's id, as last reported. */
  get id(): string | null {
    return this.#link.sessionId;
  }

  /** The process id, once there is a process. */
  get pid(): number | null {
    return this.#link.channel.pid;
  }

  /** The mode that the CLI last reported; `null` before it has, or if that is none of the five. */
  get mode(): PermissionMode | null {
    return this.#link.modes.reported;
  }

  /** Whether the process can't serve that mode as it stands. */
  requiresRestartFor(mode: PermissionMode | null | undefined): boolean {
    return new ModeChange(this.mode).requiresRestart(mode);
  }

  /** Queues a prompt, to run in the session's own mode. @throws `invalid_option` for an empty prompt. */
  send(prompt: string, options: SendOptions = {}): Turn {
    return this.#queue.add(prompt, options, this.#requestedMode);
  }

  /** Calls the listener with every event. */
  subscribe(listener: (event: AbstractEvent) => unknown): Unsubscribe {
    return this.#audience.events.add(listener);
  }

  /** Calls the listener with each error that has no caller to go to. */
  onError(listener: (error: ActiveCliError) => unknown): Unsubscribe {
    return this.#audience.errors.add(listener);
  }

  /** Sends what a request's `approve`, `deny` or `cancel` returned. A late or second answer is dropped. */
  respond(answer: JsonObject): void {
    this.#link.respond(answer);
  }

  /** Sends a control request, and resolves with the body of the reply. */
  request(request: ControlRequest): Promise<JsonObject> {
    return this.#link.call('answer a control request', (connection) => connection.request?.(request));
  }

  /** Ends the running turn as `interrupted`. If the CLI does not comply in time, it is stopped. */
  interrupt(): Promise<void> {
    return this.#queue.interrupt();
  }

  /** Ends the process, and the running and queued turns as `interrupted`. Can be awaited, repeated or ignored. */
  async stop(): Promise<void> {
    await Promise.all([this.#queue.abandon(), this.#link.channel.stop()]);
  }

  /** The same as `stop`. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.stop();
  }

  async #run(job: Job): Promise<TurnResult> {
    if (this.#link.turns.hasPrompted) await this.#link.adopt(job.mode);
    return this.#link.run(job);
  }
}
