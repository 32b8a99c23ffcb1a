import type { JsonObject, ResultEvent } from '@activecli/events';
import { asStrings } from '@activecli/events/wire';
import type { Prompt } from '@activecli/session';
import type { AgentTurn, CallOrigin } from '@activecli/session/adapter';
import type { RunningCli } from './running-cli.js';
import { taskOfNotice } from './task-notice.js';
import { TaskTracker, type TrackedTask } from './task-tracker.js';
import { userMessage } from './user-message.js';

const FOREGROUND: CallOrigin = {};
const BACKGROUND: CallOrigin = { background: true };

interface PendingPrompt {
  readonly prompt: Prompt;
  /** The id of the message that the CLI runs for it; `null` between two such messages. */
  uuid: string | null;
  readonly finish: (result: ResultEvent | null) => void;
  hasStarted: boolean;
}

/** Tells whose work each line and call is: the prompt's in flight, a turn's that the CLI began, or a task's. */
export class TurnTracker {
  readonly tasks: TaskTracker = new TaskTracker();
  readonly #cli: RunningCli;
  #pending: PendingPrompt | null = null;
  #agentTurn: AgentTurn | null = null;
  #reportsLifecycle = false;

  constructor(cli: RunningCli) {
    this.#cli = cli;
  }

  /** The prompt in flight, whether or not the CLI has begun it. */
  get prompt(): Prompt | null {
    return this.#pending?.prompt ?? null;
  }

  /** Whether a turn of either kind is under way. */
  get isRunning(): boolean {
    return this.#pending !== null || this.#agentTurn !== null;
  }

  originOfLine(message: JsonObject): CallOrigin {
    if (!this.tasks.hasSeenAny) return this.#mainOrigin;
    const task = this.tasks.find(message.parent_tool_use_id ?? message.task_id);
    if (message.type === 'user') this.tasks.onToolResults(message, task === undefined);
    return task === undefined ? this.#mainOrigin : this.#originOfTask(task);
  }

  /** @param agentId - The `agent_id` of a hook's input or a request. Their `prompt_id` is the process's latest. */
  originOfCall(agentId: unknown, toolUseId?: unknown): CallOrigin {
    if (typeof agentId !== 'string') return this.#mainOrigin;
    const task = this.tasks.find(agentId);
    if (task !== undefined) {
      if (typeof toolUseId === 'string') this.tasks.noteCall(toolUseId, task);
      return this.#originOfTask(task);
    }
    // The CLI has not named this agent yet, so it is the main conversation's only if it can be nobody else's.
    const isMain = this.tasks.livePromptIds.every((promptId) => promptId === this.#mainPromptId);
    return isMain ? this.#mainOrigin : { background: true, inTask: true, promptId: null };
  }

  /** For a message that names a call but not its agent, which the call's hook has named. */
  originOfHookedCall(toolUseId: unknown): CallOrigin {
    const task = this.tasks.callerOf(toolUseId);
    return task === undefined ? this.#mainOrigin : this.#originOfTask(task);
  }

  /** @returns The message to write. */
  begin(prompt: Prompt, uuid: string, finish: PendingPrompt['finish']): JsonObject {
    this.#pending = { prompt, uuid, finish, hasStarted: false };
    // Otherwise it is folded into a turn that the CLI has begun, whose work would then get this prompt's mode.
    return { ...userMessage(prompt, this.#cli.version), uuid, ...(this.tasks.hasSeenAny && { priority: 'later' }) };
  }

  owns(result: JsonObject): boolean {
    if (this.#pending === null) return false;
    const uuids = asStrings(result.user_message_uuids);
    if (uuids.length > 0) return uuids.includes(this.#pending.uuid ?? '');
    return this.isPromptRunning && (result.origin === undefined || result.origin === null);
  }

  /** Keeps the prompt in flight past a result, for steered text that the CLI has queued (`null`) or begun. */
  goOnUnder(uuid: string | null): void {
    if (this.#pending !== null) Object.assign(this.#pending, { uuid, hasStarted: uuid !== null });
  }

  finish(result: ResultEvent | null): void {
    this.#pending?.finish(result);
    this.#pending = null;
  }

  endAgentTurn(result: ResultEvent | null): void {
    const turn = this.#agentTurn;
    this.#agentTurn = null;
    turn?.end(result);
  }

  onLifecycle(message: JsonObject): void {
    const pending = this.#pending;
    if (pending === null || message.command_uuid !== pending.uuid) return;
    this.#reportsLifecycle = true;
    if (message.state === 'started') {
      pending.hasStarted = true;
      this.endAgentTurn(null);
    }
    // A prompt that is cancelled while it is still queued gets no result.
    if (message.state === 'cancelled' && !pending.hasStarted) this.finish(null);
  }

  onSystem(message: JsonObject): void {
    this.tasks.onSystem(message, this.#mainPromptId);
    if (message.subtype !== 'init' || this.isPromptRunning) return;
    this.#beginAgentTurn();
  }

  /** On a release that doesn't say when it takes up a prompt, the `UserPromptSubmit` hook shows whose turn begins. */
  onPromptHook({ prompt }: JsonObject): void {
    const taskId = taskOfNotice(prompt);
    if (this.#cli.version.has('promptLifecycle') || taskId === null || taskId === taskOfNotice(this.prompt?.text))
      return;
    this.#beginAgentTurn();
  }

  #beginAgentTurn(): void {
    this.#agentTurn ??= this.#cli.host.beginAgentTurn(this.tasks.takeNotified());
  }

  get isPromptRunning(): boolean {
    return this.#pending !== null && this.#agentTurn === null && (this.#pending.hasStarted || !this.#reportsLifecycle);
  }

  get #mainPromptId(): string | null {
    return (this.isPromptRunning ? this.#pending?.prompt.id : this.#agentTurn?.promptId) ?? null;
  }

  get #mainOrigin(): CallOrigin {
    if (this.isPromptRunning) return FOREGROUND;
    return this.#agentTurn === null ? BACKGROUND : { background: true, promptId: this.#agentTurn.promptId };
  }

  #originOfTask({ promptId, isDetached }: TrackedTask): CallOrigin {
    return promptId === this.#pending?.prompt.id ? FOREGROUND : { background: true, inTask: isDetached, promptId };
  }
}
