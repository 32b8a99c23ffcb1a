/** Work that runs in the background, and can outlive its turn. */
export interface Task {
  readonly id: string;
  /** A `command` makes no tool calls of its own, so a tighter mode can only end it. */
  readonly kind: 'command' | 'subagent' | 'workflow' | 'other';
  readonly description: string;
  readonly status: 'running' | 'completed' | 'failed' | 'stopped';
  /** The tool call that started it, if that is known. */
  readonly toolCallId: string | null;
  /** The prompt that began its work, if that is known. */
  readonly promptId: string | null;
}
