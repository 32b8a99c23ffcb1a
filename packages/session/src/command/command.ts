import type { AbstractEvent, ControlRequest, JsonObject, PermissionRequestEvent, Update } from '@activecli/events';
import type { Adapter, Description } from '../adapter/adapter.js';
import type { Capabilities } from '../adapter/capabilities.js';
import type { ContextUsage, EffortLevel, McpServerStatus } from '../adapter/connection-controls.js';
import type { ElicitationHandler } from '../adapter/elicitation.js';
import type { RewindOptions, RewindResult } from '../adapter/rewind.js';
import type { Task } from '../adapter/task.js';
import type { ActiveCliError } from '../errors.js';
import type { Unsubscribe } from '../listeners.js';
import type { PermissionMode, PermissionModeInput } from '../modes/permission-mode.js';
import type { StandardSchema } from '../turns/output-schema.js';
import { checkOption, SpawnOptions, type SpawnOptionsInit } from '../options/spawn-options.js';
import { Subscribers } from '../updates/subscribers.js';
import { checkedOptions, type SendOptions, toPrompt } from '../turns/prompt.js';
import type { StructuredResult, Turn, TurnResult } from '../turns/turn.js';
import { TurnQueue } from '../queue/turn-queue.js';
import { INTERRUPTED } from '../turns/turn-result.js';
import { TurnState } from '../queue/turn-state.js';
import { findObjectionToEdit } from '../workspace/path-check.js';
import type { CommandParts } from './command-parts.js';
import { compact } from './compact.js';
import { Describer } from './describer.js';
import { setEffort } from './effort.js';
import { ElicitationResponder } from './elicitation-responder.js';
import { type History, history } from './history.js';
import { type PermissionHandler, PermissionResponder } from './permission-responder.js';
import { ProcessManager } from './process-manager.js';
import { rewind } from './rewind.js';
import { setPermissions } from './set-permissions.js';
import { type CommandState, StateWatcher } from './state-watcher.js';
import { type Steering, type SteerOptions, steer } from './steer.js';
import { stopTask } from './stop-task.js';

/** One conversation, over as many processes as it takes. It spawns on first use, and resumes after a stop or a crash. */
export class Command implements AsyncDisposable {
  readonly #options: SpawnOptions;
  readonly #parts: CommandParts;
  readonly #permissions: PermissionResponder;
  readonly #elicitations: ElicitationResponder;
  readonly #watcher: StateWatcher;
  readonly #describer = new Describer();

  /** Checks the options, and starts no process yet. @throws `invalid_option` for a wrong or unknown option. */
  constructor(adapter: Adapter, options: SpawnOptionsInit = {}) {
    this.#options = new SpawnOptions(options);
    const subscribers = new Subscribers(adapter);
    const { warn } = subscribers;
    const onChange = (): void => this.#watcher.check();
    const queue = new TurnQueue((state) => this.#run(state), onChange);
    const processes = new ProcessManager(adapter, this.#options, {
      subscribers,
      onChange,
      isBusy: () => queue.isBusy,
      onPermission: (permissions, request, context) => void this.#permissions.serve(permissions, request, context),
      onElicitation: (elicitation, signal) => this.#elicitations.answer(elicitation, signal),
    });
    this.#parts = { adapter, subscribers, queue, processes };
    const workspace = { ...this.#options, additionalDirectories: adapter.additionalDirectories };
    this.#permissions = new PermissionResponder(
      async (paths) => (await findObjectionToEdit(paths, workspace, adapter.protectedPaths)) === null,
      warn,
    );
    this.#elicitations = new ElicitationResponder(warn);
    this.#watcher = new StateWatcher(this.#parts, this.#options.idleShutdownMs);
  }

  /** The conversation's id, as last reported. Store it to resume later. */
  get sessionId(): string | null {
    return this.#parts.processes.sessionId;
  }

  /** The id of the live process, if there is one. */
  get pid(): number | null {
    const channel = this.#parts.processes.current?.channel;
    return channel?.isAlive ? channel.pid : null;
  }

  /** The mode that the CLI last reported; `null` before it has, or if that is none of the five. */
  get mode(): PermissionMode | null {
    return this.#parts.processes.current?.modes.reported ?? null;
  }

  /** The mode that the next `send` will run in; `null` leaves that to the CLI's own settings. */
  get requestedMode(): PermissionMode | null {
    return this.#parts.processes.requestedMode;
  }

  /** What the conversation is doing. Background tasks alone leave it `idle`. */
  get state(): CommandState {
    return this.#watcher.state;
  }

  /** Which controls the agent has. An ACP agent tells some only when it starts, so read this after `start`. */
  get capabilities(): Capabilities {
    return this.#parts.processes.capabilities;
  }

  /** The background tasks that are running. Updates tell when one starts or ends. */
  get tasks(): readonly Task[] {
    return this.#parts.processes.current?.tasks ?? [];
  }

  /** Whether a task, or a turn that the CLI began by itself, is still running. `stop` ends it. */
  get hasBackgroundTasks(): boolean {
    return this.#parts.processes.current?.hasBackgroundTasks ?? false;
  }

  /**
   * Chooses the mode for prompts sent from now on. With `now`, running and queued work is held to it too, from its next
   * tool call, though never to a mode looser than its own. Work that can't be held to it is ended.
   *
   * @throws `invalid_option` for a name that is no mode's.
   */
  setPermissions(mode: PermissionModeInput, options: { readonly now?: boolean } = {}): void {
    setPermissions(this.#parts, mode, options);
  }

  /**
   * Changes the model, for later processes too. Rejects, and changes nothing, if a live CLI turns it down.
   * `null` withdraws the choice and leaves it to the CLI, which may keep the conversation's last model.
   */
  async setModel(model: string | null): Promise<void> {
    if (model !== null) checkOption('model', model);
    await this.#parts.processes.model.set(model);
  }

  /** Sets how hard the model thinks in later turns, and in later processes too. `null` resets it. */
  setEffort(level: EffortLevel | null): Promise<void> {
    return setEffort(this.#parts, level);
  }

  /** Sets the one function that decides permission requests. With none, or if it throws, they are denied. */
  onPermission(handler: PermissionHandler): Unsubscribe {
    return this.#permissions.setHandler(handler);
  }

  /** Sets the one function that answers MCP servers' questions. With none, or if it throws, they are declined. */
  onElicitation(handler: ElicitationHandler): Unsubscribe {
    return this.#elicitations.setHandler(handler);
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
    return this.#parts.subscribers.errors.add(listener);
  }

  /** Calls the listener with every update of the conversation, background work included. */
  onUpdate(listener: (update: Update) => unknown): Unsubscribe {
    return this.#parts.subscribers.updates.subscribe(listener);
  }

  /** Calls the listener each time that `state` changes. */
  onState(listener: (state: CommandState) => unknown): Unsubscribe {
    return this.#watcher.listeners.add(listener);
  }

  /** Calls the listener with every event of every process. */
  subscribe(listener: (event: AbstractEvent) => unknown): Unsubscribe {
    return this.#parts.subscribers.events.add(listener);
  }

  /** Starts the process ahead of the first prompt, if none is running or on its way. */
  async start(): Promise<void> {
    // A prompt that arrives in the meantime starts the process itself, in its own mode.
    await this.#parts.processes.start(() => this.#parts.queue.isBusy);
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
    const { queue, subscribers } = this.#parts;
    const { stopBackgroundTasks: stopsBackgroundTasks, ...rest } = checkedOptions(options);
    const request = {
      prompt: toPrompt(text, rest),
      mode: this.requestedMode,
      output: rest.output,
      isLiteral: rest.literal === true,
      stopsBackgroundTasks,
    };
    return queue.add(new TurnState(request, subscribers), rest);
  }

  /**
   * Adds text to the running turn, under that turn's mode. If the turn ends first, or none is running, the text becomes
   * the next prompt. It is never lost and never sent twice. Resolves without waiting for the model.
   */
  steer(text: string, options: SteerOptions = {}): Promise<Steering> {
    return steer(this.#parts, text, options);
  }

  /**
   * Ends the running turn as `interrupted`, also one that the CLI began by itself. Queued turns go on. If the CLI does
   * not comply in time, it is stopped.
   */
  async interrupt(): Promise<void> {
    await Promise.all([this.#parts.queue.interrupt(), this.#parts.processes.current?.interruptAgentTurn()]);
  }

  /** The stored conversation as updates, along its present branch. */
  history(): History {
    return history(this.#parts);
  }

  /**
   * Goes back to before a `prompt` item: its files, the conversation, or both. The running turn is interrupted, and
   * queued prompts run afterwards.
   */
  rewind(promptId: string, options: RewindOptions = {}): Promise<RewindResult> {
    return rewind(this.#parts, promptId, options);
  }

  /** How full the model's context is. No model API is called. */
  contextUsage(): Promise<ContextUsage> {
    return this.#parts.processes.call('contextUsage', 'measure its context', (agent) => agent.contextUsage?.());
  }

  /** Replaces the earlier messages by a summary. It waits in the queue, and ends, as a turn does. */
  compact(instructions: string = ''): Promise<TurnResult> {
    return compact(this.#parts, instructions);
  }

  /** Ends one of `tasks`. A task that has ended already is no error. */
  stopTask(id: string): Promise<void> {
    return stopTask(this.#parts, id);
  }

  /**
   * Ends the commands that run in the background, and any approved one that goes there later. On an agent that can't
   * stop one task, it stops the process.
   */
  stopBackgroundCommands(): void {
    this.#parts.processes.current?.commands.stopAll();
  }

  /** The MCP servers, each with its status and tools. */
  mcpStatus(): Promise<McpServerStatus[]> {
    return this.#parts.processes.call('mcpStatus', 'list its MCP servers', (agent) => agent.mcpStatus?.());
  }

  /** Sends a control request that has no method of its own, and resolves with the body of the reply. */
  request(request: ControlRequest): Promise<JsonObject> {
    return this.#parts.processes.call('request', 'answer a control request', (agent) => agent.request?.(request));
  }

  /** Asks what this installation offers here. No model is called. */
  describe(): Promise<Description> {
    return this.#describer.describe(this.#parts, this.#options);
  }

  /** Ends the process, and the running and queued turns as `interrupted`. Can be awaited, repeated or ignored. */
  async stop(): Promise<void> {
    await Promise.all([this.#parts.queue.abandon(), this.#parts.processes.stop(), this.#describer.stop()]);
  }

  /** Calls `stop`, so that `await using` ends the process. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.stop();
  }

  async #run(state: TurnState): Promise<TurnResult> {
    for (;;) {
      const { timesLimited } = state;
      const agent = await this.#parts.processes.processFor(state);
      if (agent === null) return INTERRUPTED;
      // A mode that was applied meanwhile may have changed the turn's mode, or the process's.
      if (state.timesLimited === timesLimited) return agent.run(state);
    }
  }
}
