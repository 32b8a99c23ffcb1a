import type { ToolCall } from '@activecli/events';
import type { Task } from '../controls/task.js';

/** Picks the background commands to end when the rules tighten: those that run, and those already let through. */
export class BackgroundCommands {
  readonly #letThrough = new Set<string | null>();
  /** The ids of the calls, and of the tasks, that date from before the rules tightened. */
  readonly #outdated = new Set<string | null>();

  /** Whether a task that starts later may still have to be ended. */
  get isWatching(): boolean {
    return this.#outdated.size > 0;
  }

  /** Records that a call was judged or answered under the present rules. */
  noteDecided({ kind, toolUseId }: ToolCall): void {
    if (kind !== 'execute' || toolUseId === null) return;
    this.#letThrough.add(toolUseId);
    this.#outdated.delete(toolUseId);
  }

  /** Marks the commands among these tasks, and the calls so far, as outdated. */
  outdateAll(tasks: readonly Task[]): void {
    for (const id of [...this.#letThrough, ...tasks.map((task) => task.id)]) this.#outdated.add(id);
    this.#letThrough.clear();
  }

  /** The outdated commands among these tasks. Each is given once. */
  takeOutdated(tasks: readonly Task[]): Task[] {
    const take = (id: string | null): boolean => this.#outdated.delete(id);
    return tasks.filter(
      ({ kind, id, toolCallId }) => kind === 'command' && [take(id), take(toolCallId)].includes(true),
    );
  }

  /** Forgets every call. For when no work is under way. */
  clear(): void {
    this.#letThrough.clear();
    this.#outdated.clear();
  }
}
