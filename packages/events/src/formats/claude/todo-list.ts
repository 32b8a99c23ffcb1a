import { asObject, asObjects, asString, type JsonObject } from '../../json.js';
import type { ToolCall } from '../../tool-call.js';
import { type PlanEntry, planEntryOf, type Update } from '../../updates/update.js';
import type { Agent, Source } from './source.js';

/** Builds the to-do list from the tools that change it, since the CLI has no entry for it. */
export class TodoList {
  /** The list of the `Task…` tools, which all agents share. */
  readonly #tasks = new Map<unknown, PlanEntry>();
  /** The id of each agent's list in this turn. A list that changes in a later turn is shown again there. */
  readonly #ids = new Map<Agent, string>();

  /** Takes any call that has succeeded, with its `tool_use_result`. */
  add(call: ToolCall, data: JsonObject, { agent, stamp }: Source, out: Update[]): void {
    const entries = this.#entriesAfter(call, data);
    if (entries === null) return;
    const id = this.#ids.get(agent) ?? `${call.toolUseId}:plan`;
    this.#ids.set(agent, id);
    out.push({ type: 'plan', id, ...stamp, entries });
  }

  endTurn(): void {
    this.#ids.clear();
  }

  #entriesAfter({ toolName, input }: ToolCall, data: JsonObject): PlanEntry[] | null {
    if (toolName === 'TodoWrite')
      return asObjects(input.todos).map(({ content, status }) => planEntryOf(content, status));
    if (toolName === 'TaskCreate') {
      this.#tasks.set(asObject(data.task).id ?? `${this.#tasks.size + 1}`, planEntryOf(input.subject, 'pending'));
    } else if (toolName === 'TaskUpdate' && data.success !== false) {
      const { taskId, subject, status } = input;
      // A task from before a resume is known only by its number.
      const known = this.#tasks.get(taskId) ?? planEntryOf(`Task ${asString(taskId) ?? ''}`, 'pending');
      if (status === 'deleted') this.#tasks.delete(taskId);
      else this.#tasks.set(taskId, planEntryOf(subject ?? known.text, status ?? known.status));
    } else if (toolName === 'TaskList' && asObjects(data.tasks).length > 0) {
      this.#tasks.clear();
      for (const { id, subject, status } of asObjects(data.tasks)) this.#tasks.set(id, planEntryOf(subject, status));
    } else {
      return null;
    }
    return [...this.#tasks.values()];
  }
}
