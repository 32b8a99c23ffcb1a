import { type AbstractEvent, GenericEvent, type JsonObject } from '@activecli/events';
import type { CallOrigin, ConnectionHost } from '../adapter.js';
import { withValues } from './with-values.js';

/** What every event of an entry gives for these getters. One that is left out is read from the entry's field of that name. */
export type EventLabels = Partial<Pick<AbstractEvent, 'type' | 'sessionId'>>;

/** Builds the event classes for one process, and emits them. */
export class EventBuilder {
  /** Reads an entry's labels. */
  readonly labelsOf: (entry: JsonObject) => EventLabels;
  readonly #host: ConnectionHost;

  constructor(host: ConnectionHost, labelsOf: (entry: JsonObject) => EventLabels = () => ({})) {
    this.#host = host;
    this.labelsOf = labelsOf;
  }

  /** Emits an entry as a `GenericEvent`. */
  emit(entry: JsonObject, _updates: readonly never[], origin?: CallOrigin): void {
    this.#host.emit(withValues(new GenericEvent(entry), this.labelsOf(entry)), origin);
  }
}
