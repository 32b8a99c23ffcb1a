import type { JsonObject } from '@activecli/events';
import { asObject, asObjects, asString, asStrings } from '@activecli/events/wire';
import type { Task } from '@activecli/session';

const KINDS: ReadonlyMap<unknown, Task['kind']> = new Map([
  ['local_bash', 'command'],
  ['local_agent', 'subagent'],
  ['local_workflow', 'workflow'],
]);

/** A subagent, workflow or long command, in the foreground or the background. */
export interface TrackedTask {
  readonly id: string;
  kind: Task['kind'];
  description: string;
  toolCallId: string | null;
  promptId: string | null;
  /** Whether it, or the task that started it, runs beside the main conversation. */
  isDetached: boolean;
  isRunning: boolean;
  /** Whether it is the CLI's own housekeeping, which is no work of the conversation's. */
  isAmbient?: boolean;
}

/** Follows the CLI's tasks, and traces each back to the prompt that began its work. */
export class TaskTracker {
  /** By the task's id, its call's id, and the ids of a workflow's agents. Ended ones stay, since they can run again. */
  readonly #tasks = new Map<unknown, TrackedTask>();
  readonly #running = new Set<TrackedTask>();
  /** The task that made each call of a subagent or a workflow's agent. */
  readonly #callers = new Map<unknown, TrackedTask>();
  /** The ids that the CLI last listed as in the background; `null` if it has listed none yet. */
  #listed: readonly string[] | null = null;
  /** The prompts whose tasks have ended, and whose notices the model has yet to see. */
  #notified = new Set<string | null>();
  #lastNotified: ReadonlySet<string | null> = new Set();

  get hasSeenAny(): boolean {
    return this.#tasks.size > 0;
  }

  get background(): Task[] {
    const listed = this.#listed?.flatMap((id) => this.#tasks.get(id) ?? []);
    const tasks = listed ?? [...this.#running].filter((task) => task.isDetached);
    return tasks.filter((task) => !task.isAmbient).map(toTask);
  }

  /** The prompts that have a task running. */
  get livePromptIds(): (string | null)[] {
    return [...this.#running, ...this.background].map((task) => task.promptId);
  }

  /** @param id - That of a task, of the call that started one, or of a workflow's agent. */
  find(id: unknown): TrackedTask | undefined {
    return this.#tasks.get(id);
  }

  noteCall(toolUseId: unknown, caller: TrackedTask): void {
    this.#callers.set(toolUseId, caller);
  }

  callerOf(toolUseId: unknown): TrackedTask | undefined {
    return this.#callers.get(toolUseId);
  }

  /** Takes a `user` line. A task that outlasts its call's result is in the background, which old releases don't say. */
  onToolResults(line: JsonObject, isMainConversation: boolean): void {
    for (const { tool_use_id } of asObjects(asObject(line.message).content)) {
      const task = this.#tasks.get(tool_use_id);
      if (task?.isRunning) task.isDetached = true;
    }
    // The model gets the notices so far with a tool's result, so no turn follows from them.
    if (isMainConversation) this.#notified.clear();
  }

  /** The prompts that a turn which the CLI now begins may be for. Notices that came together may get a turn each. */
  takeNotified(): string[] {
    if (this.#notified.size > 0) [this.#lastNotified, this.#notified] = [this.#notified, new Set()];
    return this.#lastNotified.has(null) ? [] : ([...this.#lastNotified] as string[]);
  }

  /** @param mainPromptId - The prompt that the main conversation is working for. */
  onSystem(message: JsonObject, mainPromptId: string | null): void {
    switch (message.subtype) {
      case 'background_tasks_changed':
        this.#onListed(message, mainPromptId);
        break;
      case 'task_started':
        this.#onStarted(message, mainPromptId);
        break;
      case 'task_progress':
        this.#onProgress(message);
        break;
      case 'task_notification':
        this.#onEnded(message);
        break;
    }
  }

  /** A subagent that waits for its own background command is listed apart, and has not ended. */
  #onListed(message: JsonObject, mainPromptId: string | null): void {
    const listed = asObjects(message.tasks).map((entry) => this.#track(entry, mainPromptId));
    for (const task of listed) task.isDetached = true;
    this.#listed = [...listed.map((task) => task.id), ...asStrings(message.waiting_task_ids)];
  }

  #onStarted(message: JsonObject, mainPromptId: string | null): void {
    const task = this.#track(message, mainPromptId);
    const toolCallId = asString(message.tool_use_id);
    const parent = this.#tasks.get(message.parent_task_id) ?? this.#callers.get(toolCallId);
    // A task that starts again by itself keeps its owner. One that another call wakes while it runs has two.
    if (toolCallId !== null && toolCallId !== task.toolCallId) {
      const promptId = parent === undefined ? mainPromptId : parent.promptId;
      task.promptId = task.isRunning && task.promptId !== promptId ? null : promptId;
      task.toolCallId = toolCallId;
      this.#tasks.set(toolCallId, task);
    }
    task.isDetached ||= message.is_backgrounded === true || parent?.isDetached === true;
    task.isRunning = true;
    this.#running.add(task);
  }

  #onProgress(message: JsonObject): void {
    const task = this.#tasks.get(message.task_id);
    if (task === undefined) return;
    for (const step of asObjects(message.workflow_progress)) {
      if (typeof step.agentId === 'string') this.#tasks.set(step.agentId, task);
    }
  }

  #onEnded(message: JsonObject): void {
    const task = this.#tasks.get(message.task_id);
    if (task === undefined) return;
    task.isRunning = false;
    this.#running.delete(task);
    if (task.isDetached) this.#notified.add(task.promptId);
    if (this.#running.size === 0) this.#callers.clear();
  }

  #track(entry: unknown, promptId: string | null): TrackedTask {
    const { task_id, task_type, description, ambient } = asObject(entry);
    const id = asString(task_id) ?? '';
    const blank = { id, description: '', toolCallId: null, promptId, isDetached: false, isRunning: false };
    const task: TrackedTask = this.#tasks.get(id) ?? { ...blank, kind: KINDS.get(task_type) ?? 'other' };
    task.description ||= asString(description) ?? '';
    task.isAmbient = ambient === true;
    this.#tasks.set(id, task);
    return task;
  }
}

function toTask({ id, kind, description, toolCallId, promptId }: TrackedTask): Task {
  return { id, kind, description, status: 'running', toolCallId, promptId };
}
