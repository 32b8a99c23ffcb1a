import type { TaskItem, ToolCallItem } from '@activecli/events';
import type { Attributes, Span } from '@opentelemetry/api';
import type { Spans } from './spans.js';

interface Call {
  readonly span: Span;
  readonly startedAt: number;
  item: ToolCallItem;
  isEnded: boolean;
  task?: TaskItem;
  subagent?: Span;
  /** When the call, or its subagent, was last heard of. */
  lastSeenAt: number;
}

/** The spans of tool calls, and below them those of the subagents that they launch. */
export class ToolSpans {
  readonly #spans: Spans;
  readonly #calls = new Map<string | null, Call>();

  constructor(spans: Spans) {
    this.#spans = spans;
  }

  start(item: ToolCallItem, parent: Span): void {
    const { now } = this.#spans;
    const span = this.#spans.start('execute_tool', item.name, parent, now);
    this.#calls.set(item.id, { span, startedAt: now, item, isEnded: false, lastSeenAt: now });
  }

  /** Adds an event to a call's span, so that the wait for a person can be told from the run. */
  mark(item: ToolCallItem, name: string): void {
    this.#calls.get(item.id)?.span.addEvent(name, new Date(this.#spans.now));
  }

  end(item: ToolCallItem, attributes: Attributes): void {
    const call = this.#calls.get(item.id);
    if (call === undefined || call.isEnded) return;
    Object.assign(call, { item, isEnded: true, lastSeenAt: this.#spans.now });
    if (item.detail.type === 'subagent' && item.status === 'succeeded') this.subagentOf(item.id);
    this.#spans.end(call.span, attributes);
  }

  /** The span of the subagent that a call launched; `undefined` if the call is not known. */
  subagentOf(callId: string | null): Span | undefined {
    const call = this.#calls.get(callId);
    if (call === undefined) return undefined;
    const { detail } = call.item;
    const name = (detail.type === 'subagent' && detail.agentType) || undefined;
    call.subagent ??= this.#spans.start('invoke_agent', name, call.span, call.startedAt);
    call.lastSeenAt = this.#spans.now;
    return call.subagent;
  }

  noteInput(item: ToolCallItem): void {
    Object.assign(this.#calls.get(item.id) ?? {}, { item });
  }

  noteTask(task: TaskItem): void {
    Object.assign(this.#calls.get(task.toolCallId) ?? {}, { task, lastSeenAt: this.#spans.now });
  }

  /** Ends the subagents of the calls that have ended, and forgets those calls. One in the background waits for its task. */
  endSubagents(isLast: boolean): void {
    for (const [id, { subagent, item, isEnded, task, lastSeenAt }] of this.#calls) {
      if (!isLast && (!isEnded || task?.status === 'running')) continue;
      this.#calls.delete(id);
      const hasFailed = item.status === 'failed' || task?.status === 'failed';
      if (subagent !== undefined)
        this.#spans.end(subagent, hasFailed ? { 'error.type': 'subagent_error' } : {}, lastSeenAt);
    }
  }
}
