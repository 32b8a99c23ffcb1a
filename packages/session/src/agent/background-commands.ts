import type { ToolCall } from '@activecli/events';
import type { Link } from './link.js';

/** Ends background commands when the rules tighten: those that run, and those that were let through and start later. */
export class BackgroundCommands {
  readonly #link: Link;
  readonly #letThrough = new Set<string | null>();
  /** The ids of the calls, and of the tasks, that date from before the rules tightened. */
  readonly #outdated = new Set<string | null>();

  constructor(link: Link) {
    this.#link = link;
  }

  /** Records that a call was judged or answered under the present rules. */
  noteDecided({ kind, toolUseId }: ToolCall): void {
    if (kind !== 'execute' || toolUseId === null) return;
    this.#letThrough.add(toolUseId);
    this.#outdated.delete(toolUseId);
  }

  /** On an agent that does not list its tasks, it stops the process if there are any. */
  stopAll(): void {
    const { channel, connection, tasks } = this.#link;
    for (const id of [...this.#letThrough, ...tasks.map((task) => task.id)]) this.#outdated.add(id);
    this.#letThrough.clear();
    if (connection?.tasks !== undefined) this.stopOutdated();
    else if (connection?.hasBackgroundTasks) void channel.stop();
  }

  /** Called after each line from the CLI, which may have started a task. */
  stopOutdated(): void {
    if (this.#outdated.size === 0) return;
    const link = this.#link;
    for (const { kind, id, toolCallId } of link.tasks) {
      const isOutdated = [id, toolCallId].filter((known) => this.#outdated.delete(known)).length > 0;
      if (kind !== 'command' || !isOutdated) continue;
      link.call('stop a task', (connection) => connection.stopTask?.(id)).catch(() => link.channel.stop());
    }
  }

  /** Forgets every call. For when no work is under way. */
  clear(): void {
    this.#letThrough.clear();
    this.#outdated.clear();
  }
}
