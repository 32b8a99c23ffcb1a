import type { TaskUpdate, ToolCallUpdate } from '@activecli/events';
import type { WidgetRuntime } from '@activecli/widget-policy/node';

/** Gemini CLI lists no tasks, and only says this of a command that goes on. */
const MOVED = /^Command moved to background/;

/** Stops a command that goes on in the background. It gives a task to one that the agent itself does not list. */
export class BackgroundCommands {
  readonly #runtime: WidgetRuntime;
  readonly #unlisted = new Set<string>();

  constructor(runtime: WidgetRuntime, record: (task: TaskUpdate) => void) {
    this.#runtime = runtime;
    const note = ({ id: toolCallId, output = '' }: ToolCallUpdate): void => {
      if (runtime.capabilities.tasks || !MOVED.test(output)) return;
      const id = `${toolCallId}:task`;
      this.#unlisted.add(id);
      record({ type: 'task', id, toolCallId, kind: 'command', status: 'running' });
    };
    runtime.onUpdate((update) => update.type === 'tool_call' && note(update));
    // Nothing outlives the agent's process.
    runtime.onState((state) => {
      if (state !== 'stopped' && state !== 'starting') return;
      for (const id of this.#unlisted) record({ type: 'task', id, status: 'stopped' });
      this.#unlisted.clear();
    });
  }

  /** An unlisted command can be ended only with the agent's process. The next prompt resumes the conversation. */
  stop(taskId: string): Promise<void> {
    return this.#unlisted.has(taskId) ? this.#runtime.stop() : this.#runtime.stopTask(taskId);
  }
}
