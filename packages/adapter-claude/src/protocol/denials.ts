import type { AbstractEvent, JsonObject, ToolResult } from '@activecli/events';
import { asObject, claudeExitCodeIn, UserEvent } from '@activecli/events/wire';

/** An entry with results that its own words would have as failures, and that are known to be denials. */
class DenialEvent extends UserEvent {
  readonly #denied: readonly unknown[];

  constructor(raw: JsonObject, denied: readonly unknown[]) {
    super(raw);
    this.#denied = denied;
  }

  override get toolResults(): ToolResult[] {
    return super.toolResults.map((result) =>
      this.#denied.includes(result.toolUseId) ? { ...result, status: 'denied' } : result,
    );
  }
}

/** The calls that this host has refused. An older release does not mark their results, which then read as failures. */
export class Denials {
  readonly #awaited = new Set<unknown>();

  add(callId: unknown): void {
    if (typeof callId === 'string') this.#awaited.add(callId);
  }

  /** Takes a hook's input, and the output that the CLI gets. */
  addIfRefused({ tool_use_id }: JsonObject, { hookSpecificOutput }: JsonObject): void {
    if (asObject(hookSpecificOutput).permissionDecision === 'deny') this.add(tool_use_id);
  }

  /** The same event, unless it has the result of such a call as a failure. */
  explain(event: AbstractEvent): AbstractEvent {
    if (this.#awaited.size === 0 || !(event instanceof UserEvent)) return event;
    // A command with an exit code has run in spite of its denial, and the session must see that.
    const denied = event.toolResults.flatMap(({ toolUseId, status, text }) =>
      this.#awaited.delete(toolUseId) && status === 'failed' && claudeExitCodeIn(text) === null ? [toolUseId] : [],
    );
    return denied.length === 0 ? event : new DenialEvent(event.raw, denied);
  }
}
