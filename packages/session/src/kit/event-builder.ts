import type { AbstractEvent, JsonObject, Update } from '@activecli/events';
import { AssistantEvent, asObjects, carrying, GenericEvent, ResultEvent } from '@activecli/events/wire';
import type { ConnectionHost } from '../adapter/adapter.js';
import type { CallOrigin } from '../adapter/call-origin.js';
import { CallEndings } from './call-endings.js';
import { TextEvents } from './text-events.js';
import { ToolEvents } from './tool-events.js';
import type { TurnOutcome } from './turn-outcome.js';
import { withValues } from './with-values.js';

/** What the events of an entry say that its updates don't. */
export interface EventLabels {
  /** Each event's `type`. Default: the entry's `type`. */
  readonly type?: string;
  /** Each event's `sessionId`. Default: the entry's `session_id` or `sessionId`. */
  readonly sessionId?: string | null;
  /** The `messageId` of an `AssistantEvent`. */
  readonly messageId?: string | null;
  /** The `paths` of the tool call that the entry announces. Default: those in its `detail`. */
  readonly paths?: readonly string[];
}

/**
 * Builds the event classes from one process's updates, and emits them. An event's `raw` is the CLI's own entry, or
 * `{ messages }` for a block that came in chunks. A session drops the updates of the types `prompt`, `mode` and
 * `turn_end`, because it makes its own. A call that `PermissionRequests` refused ends as `denied`, where its updates say
 * `failed`.
 */
export class EventBuilder {
  /** Reads an entry's labels. */
  readonly labelsOf: (entry: JsonObject) => EventLabels;
  /** @internal */
  readonly endings: CallEndings = new CallEndings();
  readonly #host: Pick<ConnectionHost, 'emit'>;
  readonly #texts = new TextEvents();
  readonly #tools = new ToolEvents();

  constructor(host: Pick<ConnectionHost, 'emit'>, labelsOf: (entry: JsonObject) => EventLabels = () => ({})) {
    this.#host = host;
    this.labelsOf = labelsOf;
  }

  /** Emits the events that an entry's updates make. An entry that is in none of them is emitted as a `GenericEvent`. */
  emit(entry: JsonObject, decoded: readonly Update[], origin?: CallOrigin): void {
    const updates = this.endings.explain(decoded);
    const events = this.#eventsOf(entry, updates);
    if (!events.some(({ raw }) => raw === entry)) events.push(new GenericEvent(entry));
    for (const event of events) this.#label(event, entry);
    this.#emitAll(events, updates, origin);
  }

  /** Emits the entry that ends a turn, and gives its event for `prompt` to resolve with. */
  endTurn(entry: JsonObject, decoded: readonly Update[], outcome: TurnOutcome, origin?: CallOrigin): ResultEvent {
    const updates = this.endings.explain(decoded);
    this.endings.reset();
    const earlier = this.#eventsOf(entry, updates);
    const { events: blocks, text } = this.#texts.endTurn();
    const result = withValues(new ResultEvent(entry), { text, errors: [], usage: null, costUsd: null });
    const events = [...earlier, ...blocks, result];
    for (const event of events) this.#label(event, entry);
    withValues(result, outcome);
    this.#emitAll(events, updates, origin);
    return result;
  }

  #eventsOf(entry: JsonObject, updates: readonly Update[]): AbstractEvent[] {
    return updates.flatMap((update) => {
      if (update.type === 'tool_call') return this.#tools.eventsOf(update, entry, this.labelsOf(entry).paths);
      return update.type === 'text' || update.type === 'thinking' ? this.#texts.eventsOf(update, entry) : [];
    });
  }

  /** A block that came in chunks has the labels of its first. */
  #label(event: AbstractEvent, entry: JsonObject): void {
    const source = event.raw === entry ? entry : (asObjects(event.raw.messages)[0] ?? entry);
    const { type, sessionId, messageId } = this.labelsOf(source);
    withValues(event, { type, sessionId });
    if (event instanceof AssistantEvent) withValues(event, { messageId });
  }

  /** All of an entry's updates ride on its first event, which keeps them in order. */
  #emitAll(events: readonly AbstractEvent[], updates: readonly Update[], origin?: CallOrigin): void {
    for (const [index, event] of events.entries()) this.#host.emit(carrying(event, index === 0 ? updates : []), origin);
  }
}
