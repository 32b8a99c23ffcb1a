import type { JsonObject } from '@activecli/events';
import type { Adapter, Connection, LaunchContext } from '../adapter/adapter.js';
import { attempt, guardConnection } from '../adapter/faults.js';
import { type Capabilities, capabilitiesOf } from '../adapter/capabilities.js';
import type { Task } from '../adapter/task.js';
import { deferred } from '../deferred.js';
import { ActiveCliError, asActiveCliError, type ProcessExit, unsupported } from '../errors.js';
import { ModeState } from '../modes/mode-state.js';
import { spawnOnPosix } from '../options/spawner.js';
import { loadWindowsSpawner } from '../process/windows-spawner.js';
import { withCheckedOutput } from '../turns/check-output.js';
import type { SpawnOptions } from '../options/spawn-options.js';
import { toConversationStore } from '../options/sdk-store.js';
import { TranscriptSaver } from '../store/transcript-saver.js';
import type { TurnResult } from '../turns/turn.js';
import { INTERRUPTED, type TurnEnding } from '../turns/turn-result.js';
import type { TurnState } from '../queue/turn-state.js';
import { turnEndUpdate } from '../updates/session-updates.js';
import { Inspection } from './inspection.js';
import type { WorkspaceOptions } from '../workspace/path-check.js';
import { BackgroundCommands } from './background-commands.js';
import { Channel } from '../channel/channel.js';
import { createConnectionHost } from './connection-host.js';
import { Elicitations } from './elicitations.js';
import { claimConversation } from './live-processes.js';
import { ModeSwitcher } from './mode-switcher.js';
import { Permissions } from './permissions.js';
import { ProcessOutput } from './process-output.js';
import type { ProcessOwner, ProcessParts } from './process-parts.js';
import { TurnRunner } from './turn-runner.js';
import { UnaskedCalls } from './unasked-calls.js';

const NO_CONTEXT: LaunchContext = { spentUsd: 0, prompt: null };

/** One process joined to its adapter's connection. A `Session` has one; a `Command` has one after another. */
export class AgentProcess implements ProcessParts {
  readonly adapter: Adapter;
  readonly owner: ProcessOwner;
  readonly context: LaunchContext;
  readonly channel: Channel;
  readonly modes: ModeState;
  readonly turns: TurnRunner;
  readonly output: ProcessOutput;
  readonly permissions: Permissions = new Permissions(this);
  readonly elicitations: Elicitations = new Elicitations(this);
  readonly commands: BackgroundCommands = new BackgroundCommands(this);
  readonly switcher: ModeSwitcher = new ModeSwitcher(this);
  readonly unasked: UnaskedCalls;
  readonly workspace: WorkspaceOptions;
  readonly transcript: TranscriptSaver | null;
  /** Resolves once the process and its temporary files are gone, and its last rows are stored. */
  readonly closed: Promise<ProcessExit>;
  connection: Connection | null = null;
  sessionId: string | null;
  isReady = false;
  readonly #ready = deferred<Connection>();
  readonly #inspection: Inspection | null;
  /** Whether a turn is running or waits for its rows to be stored, and so will reject if the store fails. */
  #hasTurn = false;
  /** How many controls will reject if the store fails. */
  #controls = 0;
  #storeFailure: ActiveCliError | null = null;
  /** For what each line needs of the connection. A look through the guard would add a tenth to a line's cost. */
  #unguarded: Connection | null = null;

  constructor(adapter: Adapter, options: SpawnOptions, owner: ProcessOwner, context: LaunchContext = NO_CONTEXT) {
    this.adapter = adapter;
    this.owner = owner;
    this.context = context;
    this.sessionId = options.fork ? null : options.sessionId;
    this.modes = new ModeState(options.permissionMode);
    this.channel = new Channel(adapter.name, options, {
      message: (message, bytes) => this.#receive(message, bytes),
      stopping: () => this.connection?.windDown?.() ?? null,
      ended: (error) => this.#onEnded(error),
      warn: owner.subscribers.warn,
    });
    this.turns = new TurnRunner(this.channel, {
      turnEnded: () => {
        this.modes.endTurn();
        this.permissions.denyForbidden();
      },
      agentTurnEnded: (ending) => this.#onAgentTurnEnded(ending),
    });
    this.output = new ProcessOutput(owner.subscribers, this.turns);
    this.workspace = { ...options, additionalDirectories: adapter.additionalDirectories };
    this.unasked = new UnaskedCalls({
      agent: adapter.name,
      workspace: this.workspace,
      protectedPaths: adapter.protectedPaths,
      hasGate: options.gate !== null,
      modeFor: (origin) => this.permissions.modeFor(origin),
      fail: (error) => this.channel.fail(error),
    });
    this.#inspection = adapter.inspect === undefined ? null : new Inspection(adapter, options);
    this.transcript =
      options.store &&
      new TranscriptSaver(toConversationStore(options.store), options, adapter.transcriptFormat, {
        failed: (error) => this.#onStoreFailure(error),
        notice: (text) => owner.subscribers.updates.noticeOfStart(text),
      });
    const tidy = (): Promise<unknown> => Promise.all([this.transcript?.close(), this.#inspection?.close()]);
    this.closed =
      (this.transcript ?? this.#inspection) === null ? this.channel.closed : this.channel.closed.finally(tidy);
    this.#start(options).then(this.#ready.resolve, (thrown: unknown) => {
      this.channel.fail(asActiveCliError(thrown));
      this.#ready.reject(this.channel.pending.failure);
    });
  }

  /** Resolves after the handshake. */
  get ready(): Promise<Connection> {
    return this.#ready.promise;
  }

  get capabilities(): Capabilities {
    return capabilitiesOf(this.adapter, this.isReady ? this.connection : null);
  }

  get tasks(): readonly Task[] {
    return (this.channel.isAlive && this.connection?.tasks) || [];
  }

  /** Whether a task, or a turn that the CLI began by itself, is running. */
  get hasBackgroundTasks(): boolean {
    const hasTasks = this.connection?.hasBackgroundTasks ?? this.tasks.length > 0;
    return this.channel.isAlive && (hasTasks || this.turns.agentTurn !== null);
  }

  get leavesCallsToCli(): boolean {
    return attempt(() => this.#unguarded?.leavesCallsToCli, this.channel.onAdapterFault) === true;
  }

  /** Whether stopping the process would end any work. */
  get isBusy(): boolean {
    return (
      this.channel.pending.hasAny ||
      this.#controls > 0 ||
      this.hasBackgroundTasks ||
      !this.isReady ||
      this.owner.isBusy?.() === true
    );
  }

  /** The one place where a prompt is written, and so the last check of its mode. Call it after the handshake. */
  async run(state: TurnState): Promise<TurnResult> {
    const { connection, hasBackgroundTasks } = this;
    const { output, isCompaction } = state.request;
    if (state.isSettled) return INTERRUPTED;
    if (this.channel.pending.failure !== null || connection === null) throw this.channel.pending.failure;
    if (!this.modes.serves(state.mode)) {
      const actual = this.modes.reported ?? 'one that ActiveCli does not know';
      const message = `${this.channel.agent} is not in mode ${state.mode} but in ${actual}, so the prompt was not sent. Choose another mode, or check that the model and the CLI's settings allow this one.`;
      throw new ActiveCliError('mode_unavailable', message);
    }
    if (isCompaction && !this.capabilities.compact) throw unsupported(this.channel.agent, 'compact a conversation');
    if ((output !== undefined && !this.capabilities.output) || connection.canRun?.(state.prompt) === false) {
      throw unsupported(this.channel.agent, 'take this output schema');
    }
    if (!hasBackgroundTasks) {
      this.commands.clear();
      this.unasked.clear();
    }
    this.owner.subscribers.updates.repeatNoticesTo(state.feed);
    this.modes.beginPrompt(state.prompt.id, state.mode, hasBackgroundTasks);
    this.permissions.denyForbidden();
    this.#hasTurn = true;
    const result = await this.turns.run(state, connection).finally(async () => {
      if (this.unasked.checking !== null) await this.unasked.checking;
      const failure = (await this.transcript?.flush()) ?? this.unasked.failure;
      this.#hasTurn = false;
      if (failure) throw failure;
    });
    // A command that the CLI answers by itself owes nothing to the adapter's schema.
    const schema = output ?? (result.structuredOutput === undefined ? undefined : this.adapter.outputSchema);
    return schema === undefined || result.status !== 'completed' ? result : withCheckedOutput(result, schema);
  }

  /** Ends a turn that the CLI began by itself. The interrupt of a prompt in flight does that too. */
  async interruptAgentTurn(): Promise<void> {
    if (this.connection !== null && this.turns.current === null) await this.turns.interruptAgentTurn(this.connection);
  }

  async stop(): Promise<void> {
    await Promise.all([this.channel.stop(), this.closed]);
  }

  /** Calls an optional method of the connection, after the handshake and within the request timeout. */
  async call<T>(task: string, method: (connection: Connection) => Promise<T> | undefined): Promise<T> {
    const connection = (this.isReady && this.connection) || (await this.ready);
    const { agent, backpressure, pending } = this.channel;
    return backpressure.readingOn(() =>
      pending.inTime(task, () => method(connection) ?? Promise.reject(unsupported(agent, task))),
    );
  }

  /**
   * Calls a method that reads or changes the conversation. With a store, it runs only while this process is the writer,
   * and resolves only once its rows are stored.
   */
  async control<T>(task: string, method: (connection: Connection) => Promise<T> | undefined): Promise<T> {
    const { transcript } = this;
    if (transcript === null) return this.call(task, method);
    await this.ready;
    this.#controls++;
    try {
      const objection = await transcript.check(this.sessionId);
      if (objection?.code === 'session_busy') this.#onStoreFailure(objection);
      if (objection !== null) throw objection;
      const result = await this.call(task, method);
      const failure = await transcript.flush();
      if (failure !== null) throw failure;
      return result;
    } finally {
      this.#controls--;
    }
  }

  async #start(options: SpawnOptions): Promise<Connection> {
    const { adapter, channel, owner } = this;
    const inspection = this.#inspection;
    const findings = inspection && (await channel.pending.inTime('show its workspace', () => inspection.run()));
    const context = inspection === null ? this.context : { ...this.context, findings };
    if (channel.pending.failure !== null) throw channel.pending.failure;
    const launch = adapter.launch(options, context);
    this.sessionId = launch.sessionId ?? this.sessionId;
    const predecessors = claimConversation(this);
    if (predecessors !== undefined) await predecessors;
    if (this.transcript !== null) {
      if (!this.capabilities.store) throw unsupported(adapter.name, 'keep its conversations in a store');
      // Loading makes this process the conversation's writer, which one that was stopped must not become.
      if (channel.pending.failure !== null) throw channel.pending.failure;
      const { transcript } = this;
      await transcript.load();
      await channel.pending.inTime('restore the transcript', async () => {
        await adapter.restore?.(transcript.files, options, transcript);
        await transcript.rest();
      });
    }
    const spawner = options.spawner ?? (process.platform === 'win32' ? await loadWindowsSpawner() : spawnOnPosix);
    if (channel.pending.failure !== null) throw channel.pending.failure;
    channel.spawn(launch, spawner);
    const unguarded = adapter.connect(createConnectionHost(this, context));
    const connection = guardConnection(unguarded, channel.onAdapterFault);
    this.connection = connection;
    this.#unguarded = unguarded;
    await channel.pending.inTime('answer the handshake', async () => {
      await connection.handshake();
      await owner.prepare?.(connection);
      if (inspection !== null) await inspection.rest();
    });
    const storeFailure = this.transcript && (await this.transcript.flush());
    if (storeFailure) throw storeFailure;
    if (inspection?.notice) owner.subscribers.updates.noticeOnce(inspection.notice);
    this.isReady = true;
    owner.onChange?.();
    return connection;
  }

  #receive(message: JsonObject, bytes: number): void {
    this.output.lineBytes = bytes;
    attempt(() => this.#unguarded?.receive(message), this.channel.onAdapterFault);
    this.commands.stopOutdated();
  }

  #onAgentTurnEnded(ending: TurnEnding): void {
    const { subscribers, onChange } = this.owner;
    subscribers.updates.emit(turnEndUpdate(crypto.randomUUID(), ending));
    // The loss of the process is reported once, by `#onEnded`.
    if (ending instanceof ActiveCliError && ending !== this.channel.pending.failure) subscribers.warn(ending);
    onChange?.();
  }

  #onStoreFailure(error: ActiveCliError): void {
    const isStarting = !this.isReady && this.channel.isAlive;
    this.#storeFailure = error;
    if (this.channel.isAlive) this.channel.fail(error);
    if (!this.#hasTurn && this.#controls === 0 && !isStarting) this.owner.subscribers.warn(error);
  }

  #onEnded(error: ActiveCliError): void {
    const { warn } = this.owner.subscribers;
    const hasNoCaller = this.isReady && this.turns.current === null && !this.channel.wasStopped;
    this.permissions.withdrawAll();
    this.elicitations.withdrawAll();
    this.output.end(this.connection?.tasks ?? []);
    this.turns.agentTurn?.end(null);
    this.connection?.close?.();
    const isThrownByTurn = error === this.unasked.failure && this.#hasTurn;
    if (hasNoCaller && error !== this.#storeFailure && !isThrownByTurn) warn(error);
    this.owner.onChange?.();
  }
}
