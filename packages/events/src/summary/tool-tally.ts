import type { AbstractEvent } from '../events/abstract-event.js';
import { AssistantEvent } from '../events/assistant-event.js';
import { ResultEvent } from '../events/result-event.js';
import { SystemEvent } from '../events/system-event.js';
import type { ToolResult } from '../events/tool-result.js';
import { UserEvent } from '../events/user-event.js';
import { asObjects, asString } from '../json.js';

/** The tool calls in a log, subagents' included. */
export interface ToolCounts {
  readonly toolCalls: number;
  readonly toolCallsByName: Readonly<Record<string, number>>;
  /** Calls that ended in an error of their own. */
  readonly toolFailures: number;
  /** Calls that a person, a rule or a hook refused. */
  readonly toolDenials: number;
  /** Calls that were cut short because the turn was stopped. */
  readonly toolInterruptions: number;
}

/** Counts each tool call and its outcome once, by its id. */
export class ToolTally {
  readonly #names = new Map<string | symbol, string>();
  readonly #outcomes = new Map<string | symbol, ToolResult['status']>();

  /** Takes any event, and keeps what it says about tools. */
  add(event: AbstractEvent): void {
    if (event instanceof AssistantEvent) {
      for (const { toolUseId, toolName } of event.toolCalls) this.#names.set(toolUseId ?? Symbol(), toolName);
    } else if (event instanceof UserEvent) {
      for (const { toolUseId, status } of event.toolResults) this.#addOutcome(toolUseId ?? Symbol(), status);
    } else if (event instanceof ResultEvent) {
      for (const denial of asObjects(event.raw.permission_denials)) this.#addDenial(denial.tool_use_id);
    } else if (event instanceof SystemEvent && event.subtype === 'permission_denied') {
      this.#addDenial(event.raw.tool_use_id);
    }
  }

  /** The counts so far. */
  counts(): ToolCounts {
    const byName = new Map<string, number>();
    for (const name of this.#names.values()) byName.set(name, (byName.get(name) ?? 0) + 1);
    const outcomes = [...this.#outcomes.values()];
    const count = (status: ToolResult['status']): number => outcomes.filter((outcome) => outcome === status).length;
    return {
      toolCalls: this.#names.size,
      toolCallsByName: Object.fromEntries(byName),
      toolFailures: count('failed'),
      toolDenials: count('denied'),
      toolInterruptions: count('interrupted'),
    };
  }

  #addDenial(toolUseId: unknown): void {
    const id = asString(toolUseId);
    if (id !== null) this.#addOutcome(id, 'denied');
  }

  /** In an older stream a denial looks like a failure until another entry names it. */
  #addOutcome(id: string | symbol, status: ToolResult['status']): void {
    if (status !== 'succeeded' && (this.#outcomes.get(id) ?? 'failed') === 'failed') this.#outcomes.set(id, status);
  }
}
