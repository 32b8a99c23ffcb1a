import type { Update } from '@activecli/events';
import { underHostName } from '@activecli/events/wire';
import type { Adapter, Connection } from '../adapter/adapter.js';
import { type Capabilities, capabilitiesOf } from '../adapter/capabilities.js';
import { AgentProcess } from '../agent/agent-process.js';
import type { ProcessOwner } from '../agent/process-owner.js';
import { ActiveCliError, asActiveCliError, invalidOption, unsupported } from '../errors.js';
import { PermissionMode } from '../modes/permission-mode.js';
import { SpawnOptions } from '../options/spawn-options.js';
import type { TurnState } from '../queue/turn-state.js';
import { ModelChoice } from './model-choice.js';
import { ResumeState } from './resume-state.js';

/** The controls that concern the process alone, and so need no word from the store. */
const PROCESS_CONTROLS: readonly (keyof Capabilities)[] = ['mcpStatus', 'stopTask'];

/** Keeps one conversation supplied with a process in the right mode and model, and never with two. */
export class ProcessManager {
  /** The latest process, alive or not. */
  current: AgentProcess | null = null;
  /** The mode for later prompts, and for a process that is started ahead of one. */
  requestedMode: PermissionMode | null;
  readonly model: ModelChoice;
  readonly adapter: Adapter;
  readonly #options: SpawnOptions;
  readonly #owner: ProcessOwner;
  readonly #resume: ResumeState;
  /** The connection of the latest process that got through its handshake. */
  #lastConnection: Connection | null = null;
  /** The turn that waits for a process. Whoever starts the next one starts it for that turn, or they would undo each other. */
  #waitingTurn: TurnState | null = null;
  /** The effort that the CLI has taken, which each new process is given again. */
  #effort: string | null = null;
  #stops = 0;

  constructor(adapter: Adapter, options: SpawnOptions, owner: ProcessOwner) {
    this.requestedMode = options.permissionMode;
    this.model = new ModelChoice(options.model, () => this.current);
    this.adapter = adapter;
    this.#options = options;
    this.#resume = new ResumeState(options);
    this.#owner = {
      ...owner,
      prepare: (connection) => this.#prepare(connection),
      onModelChosen: (model) => this.model.record(model),
      onModeChosen: (mode) => {
        this.requestedMode = mode;
      },
    };
  }

  get sessionId(): string | null {
    return this.current?.sessionId ?? this.#resume.sessionId;
  }

  /** As the latest process shows them, or else as the adapter claims. */
  get capabilities(): Capabilities {
    return capabilitiesOf(this.adapter, this.#lastConnection);
  }

  /** @throws `unsupported` if the agent lacks the capability, as far as is known. */
  require(capability: keyof Capabilities, task: string): void {
    if (this.capabilities[capability]) return;
    throw this.#lastConnection?.explainUnsupported?.(capability) ?? unsupported(this.adapter.name, task);
  }

  /** A process for a turn: the live one, changed in place if need be, or else a new one. `null` if the turn has ended. */
  async processFor(state: TurnState): Promise<AgentProcess | null> {
    this.#waitingTurn = state;
    try {
      for (;;) {
        const agent = await this.#open(() => state.isSettled);
        // A process that was started for this turn is not replaced again: if it does not fit, the turn fails.
        const isForTurn = agent?.context.prompt === state.prompt && agent.channel.options.permissionMode === state.mode;
        if (agent === null || isForTurn || (await this.#tryFit(agent, state))) return agent;
        if (state.isSettled) return null;
        await agent.channel.stop();
      }
    } finally {
      this.#waitingTurn = null;
    }
  }

  /** Starts a process unless one is running. Gives up if `stop` is called, or `isAbandoned` says so. */
  start(isAbandoned: () => boolean = (): boolean => false): Promise<AgentProcess | null> {
    const stops = this.#stops;
    return this.#open(() => this.#stops !== stops || isAbandoned());
  }

  /** For work of several steps, none of which may start a process after `stop`. The function throws `exited` from then on. */
  watchForStop(task: string): () => void {
    const stops = this.#stops;
    return (): void => {
      if (this.#stops === stops) return;
      throw new ActiveCliError('exited', `${this.adapter.name} was stopped before it could ${task}.`);
    };
  }

  /**
   * Calls a control on the live process or on a new one, and again if that process is replaced meanwhile. An idle
   * process whose conversation another host has resumed is replaced first, as it is for a prompt.
   */
  async call<T>(
    capability: keyof Capabilities,
    task: string,
    method: (connection: Connection) => Promise<T> | undefined,
  ): Promise<T> {
    if (this.adapter.capabilities?.[capability] === false) this.require(capability, task);
    const throwIfStopped = this.watchForStop(task);
    const isOnConversation = !PROCESS_CONTROLS.includes(capability);
    if (isOnConversation && this.current?.transcript) await this.#stopIfStale(this.current);
    for (;;) {
      throwIfStopped();
      const agent = await this.start();
      if (agent === null) continue;
      this.require(capability, task);
      try {
        return await (isOnConversation ? agent.control(task, method) : agent.link.call(task, method));
      } catch (error) {
        if (!agent.channel.wasStopped) throw error;
      }
    }
  }

  async history(): Promise<Update[]> {
    return (await this.call('history', 'read its history', (connection) => connection.history?.())).map(underHostName);
  }

  setEffort(level: string | null): Promise<void> {
    return this.call('setEffort', 'set its effort', async (connection) => {
      await connection.setEffort?.(level);
      this.#effort = level;
    });
  }

  async stopTask(id: string): Promise<void> {
    if (typeof id !== 'string') throw invalidOption("stopTask needs a task's id.");
    // No process is started for a task that ended with an earlier one.
    if (this.capabilities.stopTask && !this.current?.link.tasks.some((task) => task.id === id)) return;
    await this.call('stopTask', 'stop a task', (connection) => connection.stopTask?.(id));
  }

  async stop(): Promise<void> {
    this.#stops++;
    await this.current?.stop();
  }

  async #stopIfStale(agent: AgentProcess): Promise<void> {
    if (!agent.link.isReady || !agent.channel.isAlive) return;
    const objection = await agent.transcript?.check(agent.sessionId);
    // A running turn must not end as if the host had stopped it. `control` fails it with the reason.
    if (objection?.code === 'session_busy' && agent.turns.current === null) await agent.channel.stop();
  }

  async #tryFit(agent: AgentProcess, state: TurnState): Promise<boolean> {
    const startedIn = agent.channel.options.permissionMode;
    // A process whose conversation another host has resumed lacks that host's turns.
    if (agent.transcript !== null && (await agent.transcript.check(agent.sessionId)) !== null) return false;
    if (!(await this.model.isLive()) || state.isSettled) return false;
    // No switch leaves bypass, or returns to the CLI's own settings.
    if (startedIn !== state.mode && (startedIn === PermissionMode.BYPASS || state.mode === null)) return false;
    if (state.request.stopsBackgroundTasks && agent.turns.hasBackgroundTasks) return false;
    if (agent.link.connection?.canRun?.(state.prompt) === false) return false;
    return (await agent.switcher.trySwitch(state.mode)) && agent.channel.isAlive;
  }

  /** The live process as it is, or a new one, after its handshake. */
  async #open(isAbandoned: () => boolean): Promise<AgentProcess | null> {
    while (!isAbandoned()) {
      const current = this.current;
      if (current !== null && !current.channel.isAlive) {
        await current.closed;
        if (this.current !== current || isAbandoned()) continue;
        this.#resume.learnFrom(current);
      }
      const agent = current?.channel.isAlive ? current : this.#spawn();
      try {
        await agent.link.ready;
        return agent;
      } catch (error) {
        const wasReplaced = this.current !== agent || agent.channel.wasStopped;
        if (!wasReplaced && !this.#resume.recoverFrom(error)) throw error;
      }
    }
    return null;
  }

  #spawn(): AgentProcess {
    const state = this.#waitingTurn?.isSettled ? null : this.#waitingTurn;
    const options = new SpawnOptions({
      ...this.#options,
      ...this.#resume.next,
      // The owner's handoff has it, for whichever process begins the conversation.
      history: null,
      permissionMode: state === null ? this.requestedMode : state.mode,
      model: this.model.forNewProcess(),
    });
    const context = { prompt: state?.prompt ?? null };
    const agent = new AgentProcess(this.adapter, options, this.#owner, context);
    this.current = agent;
    this.#owner.onChange?.();
    return agent;
  }

  async #prepare(connection: Connection): Promise<void> {
    this.#lastConnection = connection;
    if (this.#effort === null) return;
    // The model may have changed to one that has no such level, which is no reason not to start.
    await connection.setEffort?.(this.#effort).catch((error) => this.#owner.subscribers.warn(asActiveCliError(error)));
  }
}
