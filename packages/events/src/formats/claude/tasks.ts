import { asObject, asString, withoutBlanks } from '../../json.js';
import type { TaskUpdate, Update } from '../../updates/update.js';
import type { Source } from './source.js';

const KINDS: ReadonlyMap<unknown, TaskUpdate['kind']> = new Map([
  ['local_agent', 'subagent'],
  ['local_bash', 'command'],
  ['local_workflow', 'workflow'],
]);
const ENDINGS: ReadonlyMap<unknown, TaskUpdate['status']> = new Map([
  ['completed', 'completed'],
  ['failed', 'failed'],
  ['killed', 'stopped'],
  ['stopped', 'stopped'],
]);

/** Follows background tasks. The CLI also reports foreground work as tasks, which is left to its tool call. */
export class Tasks {
  /** The first update of each foreground task, for the case that it moves to the background. */
  readonly #foreground = new Map<string, TaskUpdate>();
  readonly #running = new Set<string>();
  readonly #announced = new Set<string>();

  /** Takes a `system` entry whose subtype begins with `task_`. */
  add({ entry, stamp }: Source, out: Update[]): void {
    const id = asString(entry.task_id);
    if (id === null) return;
    const time = withoutBlanks({ time: stamp.time });
    if (entry.subtype === 'task_started') {
      // The CLI's own housekeeping is no work of the conversation's.
      if (entry.ambient === true) return;
      const known = {
        description: asString(entry.description) ?? '',
        ...withoutBlanks({ toolCallId: asString(entry.tool_use_id) }),
      };
      const start: TaskUpdate = {
        type: 'task',
        id,
        ...time,
        status: 'running',
        kind: KINDS.get(entry.task_type) ?? 'other',
        ...known,
      };
      if (entry.is_backgrounded === false) this.#foreground.set(id, start);
      else this.#start(start, out);
      return;
    }
    const patch = asObject(entry.patch);
    const waiting = this.#foreground.get(id);
    if (waiting !== undefined && patch.is_backgrounded === true) this.#start(waiting, out);
    if (entry.subtype === 'task_notification') this.#foreground.delete(id);
    if (!this.#announced.has(id)) return;
    const status = ENDINGS.get(entry.status ?? patch.status);
    const summary = asString(entry.summary) ?? (entry.subtype === 'task_progress' ? asString(entry.description) : null);
    if (status !== undefined) this.#running.delete(id);
    if (status !== undefined || summary !== null)
      out.push({ type: 'task', id, ...time, ...withoutBlanks({ status, summary }) });
  }

  /** Stops the tasks that still run, since none outlives its process. */
  end(out: Update[]): void {
    for (const id of this.#running) out.push({ type: 'task', id, status: 'stopped' });
    this.#running.clear();
  }

  #start(update: TaskUpdate, out: Update[]): void {
    this.#foreground.delete(update.id);
    this.#running.add(update.id);
    this.#announced.add(update.id);
    out.push(update);
  }
}
