import type { Item, ToolCallItem } from '@activecli/events';
import type { AGUIEvent } from '@ag-ui/core';
import { event } from './event.js';

/** Announces each subagent before its first event, and ends it once. Its id is that of the call that launched it. */
export class Subagents {
  readonly #calls = new Map<string, ToolCallItem>();
  readonly #started = new Set<string>();
  readonly #active = new Set<string>();

  noteCall(item: ToolCallItem): void {
    this.#calls.set(item.id, item);
  }

  startFor({ parentId }: Item): AGUIEvent[] {
    if (parentId === null || this.#started.has(parentId)) return [];
    this.#started.add(parentId);
    this.#active.add(parentId);
    const call = this.#calls.get(parentId);
    const name = (call?.detail.type === 'subagent' && call.detail.agentType) || 'subagent';
    const origin = call && { parentToolCallId: call.id, description: call.detail.subject };
    const nesting = call?.parentId ? { parentSubagentRunId: call.parentId } : {};
    return [event('SUBAGENT_STARTED', { subagentRunId: parentId, name, ...origin, ...nesting })];
  }

  /** @param failure - Why it did not finish its work, if it did not. */
  end(subagentRunId: string | null, failure: string | null): AGUIEvent[] {
    if (subagentRunId === null || !this.#active.delete(subagentRunId)) return [];
    if (failure === null) return [event('SUBAGENT_FINISHED', { subagentRunId })];
    return [event('SUBAGENT_ERROR', { subagentRunId, message: failure })];
  }

  /** A run can't finish with a subagent active, though one in the background goes on. */
  endAll(): AGUIEvent[] {
    return [...this.#active].flatMap((id) => this.end(id, null));
  }
}
