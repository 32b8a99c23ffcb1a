import type { JsonObject, TaskUpdate, Update } from '@activecli/events';
import { codexTaskIdOf } from '@activecli/events/codex';
import { asObject, asString } from '@activecli/events/wire';
import type { Task } from '@activecli/session';
import { deferred, type JsonRpc } from '@activecli/session/adapter';
import { Placeholders } from '../workspace/placeholders.js';
import type { Handshake } from './handshake.js';
import { listAll } from './list-all.js';

/** A subagent's turn or a command, while it runs. */
interface Job {
  readonly taskId: string;
  readonly threadId: string;
  readonly turnId: string;
  readonly ended: Promise<void>;
  readonly end: () => void;
}

/** Knows which prompt each turn works for, follows the subagents and commands that run, and ends them. */
export class Work {
  readonly #rpc: JsonRpc;
  readonly #promptIds = new Map<unknown, string>();
  readonly #interruptedPrompts = new Set<string | null>();
  /** By the id of its turn. */
  readonly #subagents = new Map<unknown, Job>();
  /** By the id of its item. */
  readonly #commands = new Map<unknown, Job>();
  /** The ids of the subagent tasks that were ended before their turn had started. */
  readonly #endedEarly = new Set<string>();
  readonly #tasks = new Map<string, Task>();
  readonly #placeholders: Placeholders;
  /** Whether each command is announced before it starts. One that needs no approval is announced a moment after. */
  readonly #seesEveryCommand: boolean;

  constructor(rpc: JsonRpc, handshake: Handshake) {
    this.#rpc = rpc;
    this.#seesEveryCommand = handshake.policy.isGuarded;
    this.#placeholders = new Placeholders(
      handshake,
      () => this.#commands.size > 0 || (!this.#seesEveryCommand && this.#promptIds.size > 0),
    );
  }

  /** The tasks that are running. */
  get tasks(): Task[] {
    return [...this.#tasks.values()];
  }

  promptIdOf(turnId: unknown): string | null {
    return this.#promptIds.get(turnId) ?? null;
  }

  assign(turnId: unknown, promptId: string | null): void {
    if (promptId !== null) this.#promptIds.set(turnId, promptId);
  }

  onSubagentStarted(threadId: string, { id }: JsonObject): void {
    const promptId = this.promptIdOf(id);
    const job = createJob(threadId, threadId, id);
    this.#subagents.set(id, job);
    if (this.#endedEarly.delete(job.taskId) || this.#interruptedPrompts.has(promptId)) void this.#interrupt(job);
  }

  onSubagentEnded({ id, status }: JsonObject): void {
    const job = this.#subagents.get(id);
    this.#subagents.delete(id);
    if (status !== 'interrupted') job?.end();
    else void this.#endCommands(({ turnId }) => turnId === id).then(job?.end);
  }

  onItem(isCompleted: boolean, { threadId, turnId, item }: JsonObject): void {
    const { id, type } = asObject(item);
    if (type !== 'commandExecution') return;
    if (!isCompleted) {
      this.#commands.set(id, createJob(id, threadId, turnId));
      return;
    }
    this.#commands.get(id)?.end();
    this.#commands.delete(id);
  }

  onUpdates(updates: readonly Update[], turnId: unknown): void {
    for (const update of updates) {
      if (update.type === 'task') this.#onTask(update, turnId);
      if (update.type !== 'tool_call' || update.status !== 'interrupted') continue;
      if (update.detail?.type === 'command') this.#placeholders.noteStopped();
    }
  }

  /** Ends what an interrupted turn began. Codex itself leaves its subagents and commands running. */
  endTurn(turnId: string): Promise<void> {
    const promptId = this.promptIdOf(turnId);
    if (promptId === null) return this.#end((job) => job.turnId === turnId);
    this.#interruptedPrompts.add(promptId);
    return this.#end((job) => this.promptIdOf(job.turnId) === promptId);
  }

  /**
   * Interrupts each turn that has a command running; `null` if none has. A signal that reached the command before Codex
   * would have it stored as failed.
   */
  windDown(): Promise<unknown> | null {
    const threadIds = new Map([...this.#commands.values()].map(({ turnId, threadId }) => [turnId, threadId]));
    const interrupts = [...threadIds].map(([turnId, threadId]) =>
      this.#rpc.request('turn/interrupt', { threadId, turnId }),
    );
    return interrupts.length === 0 ? null : Promise.allSettled(interrupts);
  }

  endTask(taskId: string): Promise<void> {
    const hasStarted = [...this.#subagents.values()].some((job) => job.taskId === taskId);
    if (this.#tasks.get(taskId)?.kind === 'subagent' && !hasStarted) this.#endedEarly.add(taskId);
    return this.#end((job) => job.taskId === taskId);
  }

  #onTask({ id, kind, description, toolCallId, status }: TaskUpdate, turnId: unknown): void {
    const known = this.#tasks.get(id);
    if ((status ?? known?.status) !== 'running') {
      this.#tasks.delete(id);
      return;
    }
    this.#tasks.set(id, {
      id,
      status: 'running',
      kind: kind ?? known?.kind ?? 'other',
      description: description ?? known?.description ?? '',
      toolCallId: toolCallId ?? known?.toolCallId ?? null,
      promptId: this.promptIdOf(turnId),
    });
  }

  async #end(picks: (job: Job) => boolean): Promise<void> {
    await Promise.all([...this.#subagents.values()].filter(picks).map((job) => this.#interrupt(job)));
    await this.#endCommands(picks);
  }

  #interrupt(job: Job): Promise<void> {
    return this.#stop(job, 'turn/interrupt', { turnId: job.turnId });
  }

  /** Codex refuses only if the job is over. */
  #stop({ threadId, ended }: Job, method: string, params: JsonObject): Promise<void> {
    return this.#rpc.request(method, { threadId, ...params }).then(
      () => ended,
      () => {},
    );
  }

  async #endCommands(picks: (job: Job) => boolean): Promise<void> {
    for (const [itemId, job] of [...this.#commands].filter(([, each]) => picks(each))) {
      const { threadId } = job;
      // The list is refused for a subagent that was closed, whose commands ended with it.
      const running = await listAll(this.#rpc, 'thread/backgroundTerminals/list', { threadId }).catch(() => []);
      const processId = running.find((each) => each.itemId === itemId)?.processId;
      if (processId !== undefined) await this.#stop(job, 'thread/backgroundTerminals/terminate', { processId });
      this.#commands.delete(itemId);
      this.#placeholders.noteStopped();
    }
    if (!this.#seesEveryCommand) this.#placeholders.noteStopped();
    await this.#placeholders.sweep();
  }
}

function createJob(id: unknown, threadId: unknown, turnId: unknown): Job {
  const { promise: ended, resolve: end } = deferred();
  const taskId = codexTaskIdOf(asString(id) ?? '');
  return { taskId, threadId: asString(threadId) ?? '', turnId: asString(turnId) ?? '', ended, end };
}
