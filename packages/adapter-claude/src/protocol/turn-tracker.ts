import type { JsonObject, ResultEvent } from '@activecli/events';
import { asStrings } from '@activecli/events/wire';
import type { AgentTurn, CallOrigin, ConnectionHost, Prompt } from '@activecli/session';
import { TaskTracker, type TrackedTask } from './task-tracker.js';
import { userMessage } from './user-message.js';

const FOREGROUND: CallOrigin = {};
const BACKGROUND: CallOrigin = { background: true };

interface PendingPrompt {
  readonly id: string;
  readonly finish: (result: ResultEvent | null) => void;
  hasStarted: boolean;
}

/** Tells whose work each line and call is: the prompt's in flight, a turn's that the CLI began, or a task's. */
export class TurnTracker {
  readonly tasks: TaskTracker = new TaskTracker();
  readonly #host: ConnectionHost;
  #pending: PendingPrompt | null = null;
  #agentTurn: AgentTurn | null = null;
  #reportsLifecycle = false;

  constructor(host: ConnectionHost) {
    this.#host = host;
  }

  originOfLine(message: JsonObject): CallOrigin {
    if (!this.tasks.hasSeenAny) return this.#mainOrigin;
    const task = this.tasks.find(message.parent_tool_use_id ?? message.task_id);
    if (task === undefined && message.type === 'user') this.tasks.noteToolResult();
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

  /** @returns The message to write. */
  begin(prompt: Prompt, finish: PendingPrompt['finish']): JsonObject {
    this.#pending = { id: prompt.id, finish, hasStarted: false };
    // Otherwise it is folded into a turn that the CLI has begun, whose work would then get this prompt's mode.
    return { ...userMessage(prompt), ...(this.tasks.hasSeenAny && { priority: 'later' }) };
  }

  owns(result: JsonObject): boolean {
    if (this.#pending === null) return false;
    const uuids = asStrings(result.user_message_uuids);
    if (uuids.length > 0) return uuids.includes(this.#pending.id);
    return this.#isPromptRunning && (result.origin === undefined || result.origin === null);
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
    if (pending === null || message.command_uuid !== pending.id) return;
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
    if (message.subtype !== 'init' || this.#isPromptRunning) return;
    this.#agentTurn ??= this.#host.beginAgentTurn(this.tasks.takeNotified());
  }

  get #isPromptRunning(): boolean {
    return this.#pending !== null && this.#agentTurn === null && (this.#pending.hasStarted || !this.#reportsLifecycle);
  }

  get #mainPromptId(): string | null {
    return (this.#isPromptRunning ? this.#pending?.id : this.#agentTurn?.promptId) ?? null;
  }

  get #mainOrigin(): CallOrigin {
    if (this.#isPromptRunning) return FOREGROUND;
    return this.#agentTurn === null ? BACKGROUND : { background: true, promptId: this.#agentTurn.promptId };
  }

  #originOfTask({ promptId, isDetached }: TrackedTask): CallOrigin {
    return promptId === this.#pending?.id ? FOREGROUND : { background: true, inTask: isDetached, promptId };
  }
}
