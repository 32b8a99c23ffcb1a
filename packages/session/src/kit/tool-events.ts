import type { AbstractEvent, JsonObject, ToolCallUpdate, ToolDetail } from '@activecli/events';
import { AssistantEvent, hasEnded, UserEvent } from '@activecli/events/wire';
import { withValues } from './with-values.js';

/** Turns the updates of a tool call into one `AssistantEvent` once its input is known, and one `UserEvent` at its end. */
export class ToolEvents {
  /** Each call that has not ended, as its updates so far describe it. */
  readonly #open = new Map<string, ToolCallUpdate>();

  /** @param paths - The call's paths, where they are more than its detail shows. */
  eventsOf(update: ToolCallUpdate, entry: JsonObject, paths?: readonly string[]): AbstractEvent[] {
    const before = this.#open.get(update.id);
    // Only a call's first update must have a name, so this one adds to a call that has ended.
    if (before === undefined && update.name === undefined) return [];
    const output = update.output ?? (before?.output ?? '') + (update.outputDelta ?? '');
    const call = { ...before, ...update, output };
    const { id: toolUseId, name: toolName = '', kind = 'other', input = {}, status = 'pending', parentId } = call;
    if (hasEnded(status) || update.isErased) this.#open.delete(toolUseId);
    else this.#open.set(toolUseId, call);

    const events: AbstractEvent[] = [];
    if (before?.input === undefined && (call.input !== undefined || hasEnded(status))) {
      const toolCalls = [{ toolUseId, toolName, input, kind, paths: paths ?? pathsOf(call.detail) }];
      events.push(withValues(new AssistantEvent(entry), { text: '', thinking: '', toolCalls }));
    }
    if (hasEnded(status)) {
      const toolResults = [{ toolUseId, status, text: output }];
      events.push(withValues(new UserEvent(entry), { text: '', prompt: null, toolResults }));
    }
    return events.map((event) => withValues(event, { parentToolUseId: parentId }));
  }
}

/** Every path that a detail names, the destination of a move included. */
export function pathsOf(detail: ToolDetail | undefined): readonly string[] {
  if (detail?.type === 'edit') return detail.files.flatMap(({ path, movedTo }) => (movedTo ? [path, movedTo] : [path]));
  if (detail?.type === 'read') return detail.paths;
  return detail?.type === 'search' && detail.path ? [detail.path] : [];
}
