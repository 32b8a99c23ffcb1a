import type { Item, JsonObject } from '@activecli/events';
import type { HookServer } from '../hooks/hook-server.js';
import type { RunningCli } from '../protocol/running-cli.js';
import { taskOfNotice } from '../protocol/task-notice.js';
import type { TaskTracker } from '../protocol/task-tracker.js';

/** Ends the tasks of rewound prompts. The CLI begins a turn for a stopped subagent, which is blocked and hidden. */
export class RemovedTasks {
  readonly #cli: RunningCli;
  readonly #hooks: HookServer;
  readonly #tasks: TaskTracker;
  readonly #ids = new Set<string | null>();
  #hasHook = false;
  #isHiding = false;

  constructor(cli: RunningCli, hooks: HookServer, tasks: TaskTracker) {
    this.#cli = cli;
    this.#hooks = hooks;
    this.#tasks = tasks;
  }

  /** A task whose prompt is unknown may be a removed one's. */
  async stopThoseOf(removed: readonly Item[]): Promise<void> {
    const { control } = this.#cli;
    const ids = new Set(removed.map(({ id }) => id.toLowerCase()));
    const tasks = this.#tasks.background.filter(
      ({ promptId, toolCallId }) => promptId === null || ids.has(promptId) || ids.has(toolCallId?.toLowerCase() ?? ''),
    );
    for (const { id } of tasks) this.#ids.add(id);
    if (!this.#hasHook && tasks.some(({ kind }) => kind !== 'command')) {
      this.#hasHook = true;
      this.#hooks.register('UserPromptSubmit', (input) => this.#onPrompt(input));
      await control.request('initialize', { hooks: this.#hooks.registrations });
    }
    await Promise.all(tasks.map(({ id }) => control.request('stop_task', { task_id: id })));
  }

  /** Whether a line belongs to a blocked turn. */
  hides(line: JsonObject): boolean {
    if (!this.#isHiding) return false;
    if (line.type === 'result') this.#isHiding = false;
    return line.type === 'result' || line.subtype === 'init' || line.subtype === 'informational';
  }

  #onPrompt({ prompt }: JsonObject): JsonObject {
    if (!this.#ids.delete(taskOfNotice(prompt))) return {};
    this.#isHiding = true;
    return { decision: 'block', reason: 'The prompt that started this task was rewound.' };
  }
}
