import type { ResultEvent } from '@activecli/events';
import type { Adapter, Connection, ConnectionHost, LaunchContext } from '../adapter/adapter.js';
import { type Capabilities, capabilitiesOf } from '../adapter/capabilities.js';
import { Channel } from '../channel/channel.js';
import { requireFunds } from '../costs/overspent.js';
import { ActiveCliError, type ProcessExit, unsupported } from '../errors.js';
import { ModeState } from '../modes/mode-state.js';
import { toConversationStore } from '../options/sdk-store.js';
import { type SpawnOptions, withGateForRules } from '../options/spawn-options.js';
import { spawnOnPosix } from '../options/spawner.js';
import { loadWindowsSpawner } from '../process/windows-spawner.js';
import type { TurnState } from '../queue/turn-state.js';
import { TranscriptSaver } from '../store/transcript-saver.js';
import { withCheckedOutput } from '../turns/check-output.js';
import type { TurnResult } from '../turns/turn.js';
import { INTERRUPTED, type TurnEnding, toTurnResult } from '../turns/turn-result.js';
import { modeUpdate, turnEndUpdate } from '../updates/session-updates.js';
import { BackgroundCommands } from './background-commands.js';
import { CallJudge } from './call-judge.js';
import { CostMeter } from './cost-meter.js';
import { Elicitations } from './elicitations.js';
import { HostToolCalls } from './host-tool-calls.js';
import { Inspection } from './inspection.js';
import { Link } from './link.js';
import { claimConversation } from './live-processes.js';
import { ModeSwitcher } from './mode-switcher.js';
import { Permissions } from './permissions.js';
import { refuseUnsupportedOptions, refuseUnsupportedTurn, requireMode } from './preconditions.js';
import { ProcessOutput } from './process-output.js';
import type { ProcessOwner } from './process-owner.js';
import { TurnRunner } from './turn-runner.js';
import { UnaskedCalls } from './unasked-calls.js';

const NO_CONTEXT: LaunchContext = { prompt: null };

/** One process joined to its adapter's connection. A `Session` has one; a `Command` has one after another. */
export class AgentProcess {
  readonly adapter: Adapter;
  readonly owner: ProcessOwner;
  readonly context: LaunchContext;
  readonly channel: Channel;
  readonly link: Link;
  readonly modes: ModeState;
  readonly turns: TurnRunner;
  readonly output: ProcessOutput;
  readonly judge: CallJudge;
  readonly permissions: Permissions;
  readonly elicitations: Elicitations;
  readonly commands: BackgroundCommands;
  readonly switcher: ModeSwitcher;
  readonly unasked: UnaskedCalls;
  readonly transcript: TranscriptSaver | null;
  /** Resolves once the process and its temporary files are gone, and its last rows are stored. */
  readonly closed: Promise<ProcessExit>;
  sessionId: string | null;
  /** Whether the CLI has been given the `history`, and so has a conversation to resume. */
  isSeeded = false;
  readonly #inspection: Inspection | null;
  readonly #meter: CostMeter | null;
  readonly #hostTools: HostToolCalls | null;
  /** Whether a turn is running or waits for its rows to be stored, and so will reject if the store fails. */
  #hasTurn = false;
  /** How many controls will reject if the store fails. */
  #controls = 0;
  #storeFailure: ActiveCliError | null = null;

  constructor(adapter: Adapter, given: SpawnOptions, owner: ProcessOwner, context: LaunchContext = NO_CONTEXT) {
    const options = withGateForRules(given);
    const { updates } = owner.subscribers;
    this.adapter = adapter;
    this.owner = owner;
    this.context = context;
    this.sessionId = options.fork ? null : options.sessionId;
    this.modes = new ModeState(options.permissionMode);
    this.channel = new Channel(adapter.name, options, {
      message: (message, bytes) => {
        this.output.lineBytes = bytes;
        const returned: unknown = this.link.unguarded?.receive(message);
        this.commands.stopOutdated();
        return returned;
      },
      isReady: () => this.link.isReady,
      stopping: () => {
        const windingDown = this.link.connection?.windDown?.() ?? null;
        return this.#meter?.asking ? Promise.all([windingDown, this.#meter.asking]) : windingDown;
      },
      ended: (error) => this.#onEnded(error),
      warn: owner.subscribers.warn,
    });
    this.link = new Link(this.channel);
    this.turns = new TurnRunner(this.link, {
      turnEnded: () => {
        this.modes.endTurn();
        this.permissions.denyForbidden();
        this.#hostTools?.abort();
      },
      interrupting: () => this.#hostTools?.abort(),
      conclude: (result) => this.#conclude(result, true),
      agentTurnEnded: (ending) => this.#onAgentTurnEnded(ending),
    });
    this.output = new ProcessOutput(owner.subscribers, this.turns);
    this.judge = new CallJudge(this.channel, this.modes, this.turns, {
      workspace: { ...options, additionalDirectories: adapter.additionalDirectories },
      protectedPaths: adapter.protectedPaths,
      disk: () => this.#inspection?.workspace ?? null,
      checkBudget: () => this.#meter?.check(),
      checkWriter: () => this.transcript?.check(this.sessionId),
    });
    this.unasked = new UnaskedCalls(this.link, this.judge);
    this.commands = new BackgroundCommands(this.link);
    this.permissions = new Permissions(this.link, this.judge, this.output, {
      decided: (call, action) => {
        this.unasked.noteDecided(call, action === 'pass');
        if (action !== 'refuse') this.commands.noteDecided(call);
      },
      asked: (request, context) => owner.onPermission?.(this.permissions, request, context),
      changed: () => owner.onChange?.(),
    });
    this.elicitations = new Elicitations(this.channel, owner);
    this.switcher = new ModeSwitcher(this.link, this.modes, this.turns, (isTighter) => {
      this.permissions.denyForbidden();
      if (isTighter) this.commands.stopAll();
    });
    this.#inspection = (adapter.inspect ?? options.rules) ? new Inspection(adapter, options) : null;
    this.#hostTools =
      options.hostTools && new HostToolCalls(options.hostTools, this.channel, this.permissions, updates);
    this.#meter =
      (options.price ?? options.budget) &&
      new CostMeter(this.link, updates, {
        sessionId: () => this.sessionId,
        knowsCosts: () => this.capabilities.cost,
        halt: (reason) => void this.turns.halt(reason),
      });
    this.transcript =
      options.store &&
      new TranscriptSaver(toConversationStore(options.store), options, adapter.transcriptFormat, {
        failed: (error) => this.#onStoreFailure(error),
        notice: (text) => updates.noticeOfStart(text),
      });
    const tidy = (): Promise<unknown> => Promise.all([this.transcript?.close(), this.#inspection?.close()]);
    this.closed =
      (this.transcript ?? this.#inspection) === null ? this.channel.closed : this.channel.closed.finally(tidy);
    this.link.follow(this.#start(options));
  }

  get capabilities(): Capabilities {
    return capabilitiesOf(this.adapter, this.link.isReady ? this.link.connection : null);
  }

  /** Whether stopping the process would end any work. */
  get isBusy(): boolean {
    return (
      this.channel.pending.hasAny ||
      this.#controls > 0 ||
      this.turns.hasBackgroundTasks ||
      !this.link.isReady ||
      this.owner.isBusy?.() === true
    );
  }

  /** The one place where a prompt is written, and so the last check of its mode. Call it after the handshake. */
  async run(state: TurnState): Promise<TurnResult> {
    const [{ connection }, { hasBackgroundTasks }] = [this.link, this.turns];
    const { output } = state.request;
    if (state.isSettled) return INTERRUPTED;
    if (this.channel.pending.failure !== null || connection === null) throw this.channel.pending.failure;
    requireFunds(this.channel.options.budget);
    requireMode(this.channel.agent, this.modes, state.mode);
    refuseUnsupportedTurn(this.channel.agent, state.request, this.capabilities, connection);
    if (!hasBackgroundTasks) {
      this.commands.clear();
      this.unasked.clear();
    }
    this.owner.subscribers.updates.repeatNoticesTo(state.feed);
    this.modes.beginPrompt(state.prompt.id, state.mode, hasBackgroundTasks);
    this.permissions.denyForbidden();
    this.#hasTurn = true;
    const result = await this.#runTurn(state, connection).finally(async () => {
      if (this.unasked.checking !== null) await this.unasked.checking;
      const failure = (await this.transcript?.flush()) ?? this.unasked.failure;
      this.#hasTurn = false;
      if (failure) throw failure;
    });
    // A command that the CLI answers by itself owes nothing to the adapter's schema.
    const schema = output ?? (result.structuredOutput === undefined ? undefined : this.adapter.outputSchema);
    return schema === undefined || result.status !== 'completed' ? result : withCheckedOutput(result, schema);
  }

  async stop(): Promise<void> {
    await Promise.all([this.channel.stop(), this.closed]);
  }

  /**
   * Calls a method that reads or changes the conversation. With a store, it runs only while this process is the writer,
   * and resolves only once its rows are stored.
   */
  async control<T>(task: string, method: (connection: Connection) => Promise<T> | undefined): Promise<T> {
    const { transcript } = this;
    if (transcript === null) return this.link.call(task, method);
    await this.link.ready;
    this.#controls++;
    try {
      const objection = await transcript.check(this.sessionId);
      if (objection?.code === 'session_busy') this.#onStoreFailure(objection);
      if (objection !== null) throw objection;
      const result = await this.link.call(task, method);
      const failure = await transcript.flush();
      if (failure !== null) throw failure;
      return result;
    } finally {
      this.#controls--;
    }
  }

  async #runTurn(state: TurnState, connection: Connection): Promise<TurnResult> {
    const { isCompaction = false, prompt } = state.request;
    const handoff = isCompaction ? null : this.owner.handoff;
    const result = await this.turns.run(state, connection, handoff?.promptFor(prompt) ?? prompt);
    handoff?.noteResult(result);
    if (this.#meter?.asking) await this.#meter.asking;
    return this.#conclude(result, isCompaction || prompt.text.startsWith('/'));
  }

  #conclude(result: ResultEvent | null, mayBeFree: boolean): TurnResult {
    return this.#meter?.conclude(result, mayBeFree) ?? toTurnResult(result);
  }

  async #start(options: SpawnOptions): Promise<Connection> {
    const { adapter, channel, owner } = this;
    const handoff = options.resume ? null : owner.handoff;
    if (handoff) await channel.pending.inTime('get its history', () => handoff.read());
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
    const connection = this.link.attach(adapter.connect(this.#hostFor(context)));
    await channel.pending.inTime('answer the handshake', async () => {
      await connection.handshake();
      refuseUnsupportedOptions(adapter.name, options, capabilitiesOf(adapter, connection));
      await owner.prepare?.(connection);
      if (inspection !== null) await inspection.rest();
    });
    if (handoff) {
      const give = (): Promise<boolean> => handoff.give(connection, capabilitiesOf(adapter, connection).seed);
      this.isSeeded = await channel.pending.inTime('take the history', give, handoff.timeNeededMs);
    }
    const storeFailure = this.transcript && (await this.transcript.flush());
    if (storeFailure) throw storeFailure;
    if (inspection?.notice) owner.subscribers.updates.noticeOnce(inspection.notice);
    this.link.isReady = true;
    owner.onChange?.();
    return connection;
  }

  /** The object through which the connection reaches the parts of its process. */
  #hostFor(context: LaunchContext): ConnectionHost {
    const { channel, modes, owner, output, permissions, turns } = this;
    return {
      options: channel.options,
      workspace: this.judge.bounds.workspace,
      context,
      transcript: this.transcript,
      hostTools: this.#hostTools,
      get enforcedMode(): ConnectionHost['enforcedMode'] {
        return modes.enforced;
      },
      modeFor: (origin) => this.judge.modeFor(origin),
      write: (message) => channel.write(message),
      emit: (event, origin) => {
        channel.idle.noteOrigin(origin);
        output.event(event, origin);
        this.unasked.onEvent(event, origin);
      },
      judge: (call, options = {}) => permissions.judge(call, options),
      ask: (request, options = {}) => permissions.ask(request, options),
      withdraw: (requestId) => permissions.withdraw(requestId),
      elicit: (elicitation, signal) => this.elicitations.ask(elicitation, signal),
      charged: async () => void (await this.#meter?.asking),
      busyWith: (work, origin) => channel.idle.pauseDuring(work, origin),
      beginAgentTurn: (promptIds) => {
        const turn = turns.beginAgentTurn(modes.tightestOf(promptIds));
        queueMicrotask(() => this.#meter?.haltIfBarred());
        owner.onChange?.();
        return turn;
      },
      reportMode: (mode) => {
        if (mode === modes.reported) return;
        modes.reported = mode;
        output.update(modeUpdate(mode));
        permissions.denyForbidden();
      },
      chooseMode: (mode, scope) => {
        modes.choose(mode, scope, turns.activePromptId);
        if (scope === 'conversation') owner.onModeChosen?.(mode);
        permissions.denyForbidden();
      },
      chooseModel: (model) => owner.onModelChosen?.(model),
      reportSessionId: (sessionId) => {
        this.sessionId = sessionId;
        channel.setSessionId(sessionId);
      },
      reportError: owner.subscribers.warn,
      fail: (error) => {
        // A host may send again after `mode_unavailable`, which is safe only if nothing was sent.
        const hasSent = error.code === 'mode_unavailable' && (turns.current ?? turns.agentTurn) !== null;
        channel.fail(hasSent ? new ActiveCliError('mode_violated', error.message, { cause: error }) : error);
      },
    };
  }

  #onAgentTurnEnded(ending: TurnEnding): void {
    const { subscribers, onChange } = this.owner;
    subscribers.updates.emit(turnEndUpdate(ending));
    // The loss of the process is reported once, by `#onEnded`.
    if (ending instanceof ActiveCliError && ending !== this.channel.pending.failure) subscribers.warn(ending);
    onChange?.();
  }

  #onStoreFailure(error: ActiveCliError): void {
    const isStarting = !this.link.isReady && this.channel.isAlive;
    this.#storeFailure = error;
    if (this.channel.isAlive) this.channel.fail(error);
    if (!this.#hasTurn && this.#controls === 0 && !isStarting) this.owner.subscribers.warn(error);
  }

  #onEnded(error: ActiveCliError): void {
    const { warn } = this.owner.subscribers;
    const hasNoCaller = this.link.isReady && this.turns.current === null && !this.channel.wasStopped;
    this.permissions.withdrawAll();
    this.elicitations.withdrawAll();
    this.#hostTools?.abort();
    this.output.end(this.link.connection?.tasks ?? []);
    this.turns.agentTurn?.end(null);
    this.link.connection?.close?.();
    const isThrownByTurn = error === this.unasked.failure && this.#hasTurn;
    if (hasNoCaller && error !== this.#storeFailure && !isThrownByTurn) warn(error);
    this.owner.onChange?.();
  }
}
