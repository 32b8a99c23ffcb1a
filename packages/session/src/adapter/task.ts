/** Work that runs in the background, and can outlive its turn. */
export interface Task {
  /** The id that `stopTask` takes for this task. */
  readonly id: string;
  /** What sort of work the task is. A `command` makes no tool calls, so a tighter mode can only end it. */
  readonly kind: 'command' | 'subagent' | 'workflow' | 'other';
  /** What the task is for. */
  readonly description: string;
  /** Whether the task is running, or how it ended. */
  readonly status: 'running' | 'completed' | 'failed' | 'stopped';
  /** The tool call that started the task, if that is known. */
  readonly toolCallId: string | null;
  /** The prompt that began the task's work, if that is known. */
  readonly promptId: string | null;
}
