import type { AbstractEvent, ControlRequest, JsonObject, PermissionRequestEvent, Update } from '@activecli/events';
import { optionRules } from '@activecli/events/wire';
import type { Adapter } from '../adapter/adapter.js';
import type { Capabilities } from '../adapter/capabilities.js';
import type { ContextUsage, EffortLevel, McpServerStatus } from '../adapter/connection-controls.js';
import type { Description } from '../adapter/description.js';
import type { ElicitationHandler } from '../adapter/elicitation.js';
import type { RewindOptions, RewindResult } from '../adapter/rewind.js';
import type { Task } from '../adapter/task.js';
import { checkOptions } from '../check-options.js';
import { requireFunds } from '../costs/overspent.js';
import { type ActiveCliError, invalidOption } from '../errors.js';
import { Handoff } from '../handoff/handoff.js';
import type { Unsubscribe } from '../listeners.js';
import type { PermissionMode, PermissionModeInput } from '../modes/permission-mode.js';
import { MODE_RULE, SpawnOptions, type SpawnOptionsInit, toMode } from '../options/spawn-options.js';
import { TurnQueue } from '../queue/turn-queue.js';
import { TurnState } from '../queue/turn-state.js';
import { inertText } from '../turns/inert-text.js';
import type { StandardSchema } from '../turns/output-schema.js';
import { SEND_RULES, type SendOptions, toPrompt } from '../turns/prompt.js';
import type { StructuredResult, Turn, TurnResult } from '../turns/turn.js';
import { INTERRUPTED } from '../turns/turn-result.js';
import { Subscribers } from '../updates/subscribers.js';
import type { UpdateOptions } from '../updates/update-stream.js';
import { findObjectionToEdit } from '../workspace/path-check.js';
import { answerElicitation } from './answer-elicitation.js';
import { Describer } from './describer.js';
import { HistoryReader } from './history-reader.js';
import { type PermissionHandler, PermissionResponder } from './permission-responder.js';
import { ProcessManager } from './process-manager.js';
import { rewind } from './rewind.js';
import { type CommandState, StateWatcher } from './state-watcher.js';
import { type Steering, type SteerOptions, steer } from './steer.js';

/** The stored conversation. Await it for a list, or iterate it. */
export type History = Promise<Update[]> & AsyncIterable<Update>;

/** One conversation, over as many processes as it takes. It spawns on first use, and resumes after a stop or a crash. */
export class Command<Schemas = unknown> implements AsyncDisposable {
  readonly #options: SpawnOptions;
  readonly #subscribers: Subscribers;
  readonly #queue: TurnQueue;
  readonly #processes: ProcessManager;
  readonly #permissions: PermissionResponder;
  readonly #watcher: StateWatcher;
  readonly #history: HistoryReader;
  readonly #describer = new Describer();
  #elicitationHandler: ElicitationHandler | null = null;

  /** Checks the options, and starts no process yet. @throws `invalid_option` for a wrong or unknown option. */
  constructor(adapter: Adapter, options: SpawnOptionsInit<Schemas> = {}) {
    this.#options = new SpawnOptions(options as SpawnOptionsInit);
    this.#subscribers = new Subscribers(adapter);
    const { warn } = this.#subscribers;
    const onChange = (): void => this.#watcher.check();
    this.#queue = new TurnQueue((state) => this.#run(state), onChange);
    this.#processes = new ProcessManager(adapter, this.#options, {
      subscribers: this.#subscribers,
      handoff: this.#options.history && new Handoff(this.#options.history, this.#subscribers.updates),
      onChange,
      isBusy: () => this.#queue.isBusy,
      onPermission: (permissions, request, context) => void this.#permissions.serve(permissions, request, context),
      onElicitation: (elicitation, signal) => answerElicitation(elicitation, signal, this.#elicitationHandler, warn),
    });
    this.#history = new HistoryReader(this.#processes, this.#subscribers.updates);
    const workspace = { ...this.#options, additionalDirectories: adapter.additionalDirectories };
    this.#permissions = new PermissionResponder(
      async (paths) => (await findObjectionToEdit(paths, workspace, adapter.protectedPaths)) === null,
      warn,
    );
    this.#watcher = new StateWatcher(this.#processes, this.#queue, this.#options.idleShutdownMs, warn);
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
    return this.#processes.requestedMode;
  }

  /** What the conversation is doing. Background tasks alone leave it `idle`. */
  get state(): CommandState {
    return this.#watcher.state;
  }

  /** Which controls the agent has. An ACP agent tells some only when it starts, so read this after `start`. */
  get capabilities(): Capabilities {
    return this.#processes.capabilities;
  }

  /** The background tasks that are running. Updates tell when one starts or ends. */
  get tasks(): readonly Task[] {
    return this.#processes.current?.link.tasks ?? [];
  }

  /** Whether a task, or a turn that the CLI began by itself, is still running. `stop` ends it. */
  get hasBackgroundTasks(): boolean {
    return this.#processes.current?.turns.hasBackgroundTasks ?? false;
  }

  /**
   * Chooses the mode for prompts sent from now on. With `now`, running and queued work is held to it too, from its next
   * tool call, though never to a mode looser than its own. Work that can't be held to it is ended.
   *
   * @throws `invalid_option` for a name that is no mode's.
   */
  setPermissions(mode: PermissionModeInput, options: { readonly now?: boolean } = {}): void {
    checkOptions('setPermissions', { permissionMode: mode ?? null }, { permissionMode: MODE_RULE });
    checkOptions('setPermissions', options, { now: optionRules.flag });
    const chosen = toMode(mode) as PermissionMode;
    this.#processes.requestedMode = chosen;
    if (!options.now) return;
    this.#queue.limitModes(chosen);
    this.#processes.current?.switcher.limit(chosen);
  }

  /**
   * Changes the model, for later processes too. Rejects, and changes nothing, if a live CLI turns it down.
   * `null` withdraws the choice and leaves it to the CLI, which may keep the conversation's last model.
   */
  async setModel(model: string | null): Promise<void> {
    if (model !== null) checkOptions('setModel', { model: model ?? null }, { model: optionRules.text });
    await this.#processes.model.set(model);
  }

  /** Sets how hard the model thinks in later turns, and in later processes too. `null` resets it. */
  async setEffort(level: EffortLevel | null): Promise<void> {
    if (level !== null) checkOptions('setEffort', { effort: level ?? null }, { effort: optionRules.text });
    const setting = this.#processes.setEffort(level);
    // A prompt that is sent meanwhile waits for it.
    this.#queue.holdDuring(setting);
    await setting;
  }

  /** Sets the one function that decides permission requests. With none, or if it throws, they are denied. */
  onPermission(handler: PermissionHandler): Unsubscribe {
    return this.#permissions.setHandler(handler);
  }

  /** Sets the one function that answers MCP servers' questions. With none, or if it throws, they are declined. */
  onElicitation(handler: ElicitationHandler): Unsubscribe {
    this.#elicitationHandler = handler;
    return (): void => {
      if (this.#elicitationHandler === handler) this.#elicitationHandler = null;
    };
  }

  /**
   * Returns the request's approval, and approves similar requests unasked from now on: the same command, an edit with
   * the same tool inside the workspace, a fetch from the same origin, or any other tool on the same paths. The mode, the
   * gate and the user's own `ask` rules still come first.
   *
   * @param covers - Decides what is similar, in place of those rules. It sees later requests for the same tool.
   */
  approveForConversation(
    request: PermissionRequestEvent,
    covers?: (later: PermissionRequestEvent) => boolean,
  ): JsonObject {
    this.#permissions.remember(request, covers);
    return request.approve();
  }

  /** Calls the listener with each error that has no caller to go to, such as that of a turn nobody awaits. */
  onError(listener: (error: ActiveCliError) => unknown): Unsubscribe {
    return this.#subscribers.errors.add(listener);
  }

  /** Calls the listener with every update of the conversation, background work included. */
  onUpdate(listener: (update: Update) => unknown, options: UpdateOptions = {}): Unsubscribe {
    return this.#subscribers.updates.subscribe(listener, options);
  }

  /** Calls the listener each time that `state` changes. */
  onState(listener: (state: CommandState) => unknown): Unsubscribe {
    return this.#watcher.listeners.add(listener);
  }

  /** Calls the listener with every event of every process. */
  subscribe(listener: (event: AbstractEvent) => unknown): Unsubscribe {
    return this.#subscribers.events.add(listener);
  }

  /** Starts the process ahead of the first prompt, if none is running or on its way. */
  async start(): Promise<void> {
    // A prompt that arrives in the meantime starts the process itself, in its own mode.
    await this.#processes.start(() => this.#queue.isBusy);
  }

  /** Queues a prompt whose structured output is checked against a Standard Schema, and has that schema's type. */
  send<Output>(
    prompt: string,
    options: SendOptions & { readonly stopBackgroundTasks?: boolean; readonly output: StandardSchema<Output> },
  ): Turn<StructuredResult<Output>>;
  /**
   * Queues a prompt, to run in the mode that is chosen now. With `stopBackgroundTasks`, whatever earlier turns have left
   * running is ended first, by replacing the process.
   *
   * @throws `invalid_option` for an empty prompt.
   */
  send(prompt: string, options?: SendOptions & { readonly stopBackgroundTasks?: boolean }): Turn;
  send(text: string, options: SendOptions & { readonly stopBackgroundTasks?: boolean } = {}): Turn {
    checkOptions('send', options, { ...SEND_RULES, stopBackgroundTasks: optionRules.flag });
    const request = {
      prompt: toPrompt(text, options),
      mode: this.requestedMode,
      output: options.output,
      isLiteral: options.literal === true,
      stopsBackgroundTasks: options.stopBackgroundTasks,
    };
    return this.#queue.add(new TurnState(request, this.#subscribers), options);
  }

  /**
   * Adds text to the running turn, under that turn's mode. If the turn ends first, or none is running, the text becomes
   * the next prompt. It is never lost and never sent twice. Resolves without waiting for the model.
   */
  steer(text: string, options: SteerOptions = {}): Promise<Steering> {
    return steer(this.#processes, this.#queue, this.#subscribers, text, options);
  }

  /**
   * Ends the running turn as `interrupted`, also one that the CLI began by itself. Queued turns go on. If the CLI does
   * not comply in time, it is stopped.
   */
  async interrupt(): Promise<void> {
    await Promise.all([this.#queue.interrupt(), this.#processes.current?.turns.interruptAgentTurn()]);
  }

  /** The conversation as updates, along its present branch. A running turn is in it as far as it has come. */
  history(): History {
    const updates = this.#history.read();
    return Object.assign(updates, {
      async *[Symbol.asyncIterator](): AsyncGenerator<Update> {
        yield* await updates;
      },
    });
  }

  /**
   * Goes back to before a `prompt` item: its files, the conversation, or both. The running turn is interrupted, and
   * queued prompts run afterwards, unless `dropQueued` ends them.
   */
  rewind(promptId: string, options: RewindOptions = {}): Promise<RewindResult> {
    return rewind(this.#processes, this.#queue, this.#subscribers.updates, promptId, options);
  }

  /** How full the model's context is. No model API is called. */
  contextUsage(): Promise<ContextUsage> {
    return this.#processes.call('contextUsage', 'measure its context', (agent) => agent.contextUsage?.());
  }

  /** Replaces the earlier messages by a summary. It waits in the queue, and ends, as a turn does. */
  async compact(instructions: string = ''): Promise<TurnResult> {
    if (typeof instructions !== 'string') throw invalidOption('The instructions must be a string.');
    const prompt = { id: crypto.randomUUID(), text: inertText(instructions), images: [], literal: true };
    return this.#queue.add(new TurnState({ prompt, mode: this.requestedMode, isCompaction: true }, this.#subscribers));
  }

  /** Ends one of `tasks`. A task that has ended already is no error. */
  stopTask(id: string): Promise<void> {
    return this.#processes.stopTask(id);
  }

  /**
   * Ends the commands that run in the background, and any approved one that goes there later. On an agent that can't
   * stop one task, it stops the process.
   */
  stopBackgroundCommands(): void {
    this.#processes.current?.commands.stopAll();
  }

  /** The MCP servers, each with its status and tools. */
  mcpStatus(): Promise<McpServerStatus[]> {
    return this.#processes.call('mcpStatus', 'list its MCP servers', (agent) => agent.mcpStatus?.());
  }

  /** Sends a control request that has no method of its own, and resolves with the body of the reply. */
  request(request: ControlRequest): Promise<JsonObject> {
    return this.#processes.call('request', 'answer a control request', (agent) => agent.request?.(request));
  }

  /** Asks what this installation offers here. No model is called. */
  describe(): Promise<Description> {
    return this.#describer.describe(this.#processes, this.#options);
  }

  /** Ends the process, and the running and queued turns as `interrupted`. Can be awaited, repeated or ignored. */
  async stop(): Promise<void> {
    await Promise.all([this.#queue.abandon(), this.#processes.stop(), this.#describer.stop()]);
  }

  /** Calls `stop`, so that `await using` ends the process. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.stop();
  }

  async #run(state: TurnState): Promise<TurnResult> {
    this.#history.follow(state);
    requireFunds(this.#options.budget);
    for (;;) {
      const { timesLimited } = state;
      const agent = await this.#processes.processFor(state);
      if (agent === null) return INTERRUPTED;
      // A mode that was applied meanwhile may have changed the turn's mode, or the process's.
      if (state.timesLimited === timesLimited) return agent.run(state);
    }
  }
}
