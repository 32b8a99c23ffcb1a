import type { AbstractEvent, JsonObject, PermissionRequestEvent } from '@activecli/events';
import { isObject } from '@activecli/events/wire';
import type { Adapter, CallOrigin, Connection, ConnectionHost } from '../adapter.js';
import { deferred } from '../deferred.js';
import { ActiveCliError, asActiveCliError } from '../errors.js';
import type { Subscribers } from '../listeners.js';
import type { CallContext } from '../modes/gate.js';
import { ModeState } from '../modes/mode-state.js';
import type { PermissionMode } from '../modes/permission-mode.js';
import { loadWindowsSpawner, spawnOnPosix } from '../process/spawner.js';
import type { SpawnOptions } from '../spawn-options.js';
import type { TurnResult } from '../turns/turn.js';
import { INTERRUPTED, type TurnState } from '../turns/turn-state.js';
import { Channel } from './channel.js';
import { Permissions } from './permissions.js';
import { markStopping, whenStopped } from './stopping-sessions.js';
import { TurnRunner } from './turn-runner.js';

/** The `Session` or `Command` that a process works for. */
export interface ProcessOwner {
  readonly subscribers: Subscribers;
  onPermission?(
    agent: AgentProcess,
    request: PermissionRequestEvent,
    context: CallContext & { signal: AbortSignal },
  ): void;
  /** The host chose a mode for the rest of the conversation, by way of the protocol. */
  onModeChosen?(mode: PermissionMode): void;
}

/** One process joined to its adapter's connection. A `Session` has one; a `Command` has one after another. */
export class AgentProcess {
  readonly channel: Channel;
  readonly modes: ModeState;
  readonly turns: TurnRunner;
  sessionId: string | null;
  readonly #owner: ProcessOwner;
  readonly #permissions: Permissions;
  readonly #ready = deferred<Connection>();
  #connection: Connection | null = null;
  #lineBytes = 0;

  constructor(adapter: Adapter, options: SpawnOptions, owner: ProcessOwner) {
    const warn = (error: ActiveCliError): void => owner.subscribers.errors.emit(error);
    this.#owner = owner;
    this.sessionId = options.fork ? null : options.sessionId;
    this.modes = new ModeState(options.permissionMode);
    this.channel = new Channel(adapter.name, options, {
      message: (message, bytes) => {
        this.#lineBytes = bytes;
        this.#connection?.receive(message);
      },
      ended: () => this.#onEnded(),
      warn,
    });
    this.turns = new TurnRunner(this.channel);
    this.#permissions = new Permissions(options.gate, this.modes, this.channel.idle, warn);
    this.#start(adapter, options).then(this.#ready.resolve, (thrown: unknown) => {
      this.channel.fail(asActiveCliError(thrown));
      this.#ready.reject(this.channel.pending.failure);
    });
  }

  /** Resolves after the handshake. */
  get ready(): Promise<Connection> {
    return this.#ready.promise;
  }

  get hasBackgroundTasks(): boolean {
    return this.channel.isAlive && this.#connection?.hasBackgroundTasks === true;
  }

  /** The one place where a prompt is written, and so the last check of its mode. */
  async run(state: TurnState): Promise<TurnResult> {
    const connection = await this.ready;
    if (state.isSettled) return INTERRUPTED;
    if (this.channel.pending.failure !== null) throw this.channel.pending.failure;
    if (!this.modes.serves(state.mode)) {
      const actual = this.modes.reported ?? 'one that ActiveCli does not know';
      const message = `${this.channel.agent} is not in mode ${state.mode} but in ${actual}, so the prompt was not sent. Choose another mode, or check that the model and the CLI's settings allow this one.`;
      throw new ActiveCliError('mode_unavailable', message);
    }
    this.modes.chosen = state.mode;
    return this.turns.run(state, connection);
  }

  /** Brings the process into a mode if that can be done in place. @returns Whether it is now in that mode. */
  async trySwitchMode(mode: PermissionMode | null): Promise<boolean> {
    if (mode === null || this.modes.serves(mode)) return true;
    if (!this.modes.canSwitchInPlace(mode, this.hasBackgroundTasks)) return false;
    try {
      await this.call('change mode', (connection) => connection.switchMode?.(mode));
    } catch {
      return false;
    }
    if (this.modes.reported === mode) this.modes.chosen = mode;
    return this.modes.serves(mode);
  }

  /** Calls an optional method of the connection, after the handshake and within the request timeout. */
  async call<T>(task: string, method: (connection: Connection) => Promise<T> | undefined): Promise<T> {
    const connection = await this.ready;
    const { agent, backpressure, pending } = this.channel;
    const unsupported = (): Promise<T> => Promise.reject(new ActiveCliError('unsupported', `${agent} can't ${task}.`));
    return backpressure.readingOn(() => pending.inTime(task, () => method(connection) ?? unsupported()));
  }

  requestIdOf(answer: unknown): string | null {
    return isObject(answer) ? (this.#connection?.requestIdOf(answer) ?? null) : null;
  }

  /** An answer to a request that is no longer open is dropped. */
  respond(answer: JsonObject): void {
    const requestId = this.requestIdOf(answer);
    if (requestId === null) {
      throw new ActiveCliError('invalid_option', "An answer must come from a request's approve(), deny() or cancel().");
    }
    // Thrown before the request is closed, so that it can still be answered.
    JSON.stringify(answer);
    const open = this.#permissions.take(requestId);
    try {
      if (open !== undefined) this.#connection?.respond(answer, open.request);
    } catch (thrown) {
      this.channel.fail(asActiveCliError(thrown));
    }
  }

  async #start(adapter: Adapter, options: SpawnOptions): Promise<Connection> {
    const { pending } = this.channel;
    const launch = adapter.launch(options);
    this.sessionId = launch.sessionId ?? this.sessionId;
    const predecessor = whenStopped(options.sessionId);
    if (predecessor !== undefined) await predecessor;
    const spawner = options.spawner ?? (process.platform === 'win32' ? await loadWindowsSpawner() : spawnOnPosix);
    if (pending.failure !== null) throw pending.failure;
    this.channel.spawn(launch, spawner);
    const connection = adapter.connect(this.#host(options));
    this.#connection = connection;
    await pending.inTime('answer the handshake', () => connection.handshake());
    return connection;
  }

  #host(options: SpawnOptions): ConnectionHost {
    const { channel, modes } = this;
    return {
      options,
      get enforcedMode(): PermissionMode | null {
        return modes.enforced;
      },
      write: (message) => channel.write(message),
      emit: (event, origin) => this.#emit(event, origin),
      judge: (call, origin) => this.#permissions.judge(call, this.#contextOf(origin), origin?.gateOnly === true),
      ask: (request, origin) => this.#ask(request, origin),
      withdraw: (requestId) => this.#permissions.withdraw(requestId),
      busyWith: (work) => channel.idle.pauseDuring(work),
      reportMode: (mode) => {
        modes.reported = mode;
      },
      chooseMode: (mode, scope) => {
        modes.chosen = mode;
        if (scope === 'conversation') this.#owner.onModeChosen?.(mode);
      },
      reportSessionId: (sessionId) => {
        this.sessionId = sessionId;
      },
      reportError: (error) => this.#owner.subscribers.errors.emit(error),
      fail: (error) => channel.fail(error),
    };
  }

  #emit(event: AbstractEvent, origin: CallOrigin | undefined): void {
    if (origin?.background !== true) this.turns.current?.feed.push(event, this.#lineBytes);
    this.#owner.subscribers.events.emit(event);
  }

  #ask(request: PermissionRequestEvent, origin: CallOrigin | undefined): void {
    const signal = this.channel.isAlive ? this.#permissions.open(request) : AbortSignal.abort();
    // Even a background request goes to the turn, whose loop may be where the host answers.
    this.#emit(request, undefined);
    this.#owner.onPermission?.(this, request, { ...this.#contextOf(origin), signal });
  }

  #contextOf(origin: CallOrigin | undefined): CallContext {
    return { turn: origin?.background === true ? null : (this.turns.current?.turn ?? null) };
  }

  #onEnded(): void {
    if (this.sessionId !== null) markStopping(this.sessionId, this.channel.closed);
    this.#permissions.withdrawAll();
    try {
      this.#connection?.close?.();
    } catch (thrown) {
      this.#owner.subscribers.errors.emit(asActiveCliError(thrown));
    }
  }
}
