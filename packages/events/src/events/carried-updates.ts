import type { Update } from '../updates/update.js';
import type { AbstractEvent } from './abstract-event.js';

// Registered, since a bundle may hold two copies of this package.
const CARRIED = Symbol.for('activecli.updates');

/** The updates that an event was built from; `undefined` if the adapter kit did not build it. */
export function updatesCarriedBy(event: AbstractEvent): readonly Update[] | undefined {
  return (event as { [CARRIED]?: readonly Update[] })[CARRIED];
}

/** Attaches updates to an event, where neither `toJSON` nor a comparison sees them. */
export function carrying<Event extends AbstractEvent>(event: Event, updates: readonly Update[]): Event {
  return Object.defineProperty(event, CARRIED, { value: updates });
}
