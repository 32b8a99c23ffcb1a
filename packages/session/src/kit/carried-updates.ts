import type { AbstractEvent, Update } from '@activecli/events';

const CARRIED = Symbol('updates');

/** The updates that reach the session with an event; `undefined` if the kit did not build the event. */
export function updatesCarriedBy(event: AbstractEvent): readonly Update[] | undefined {
  return Reflect.get(event, CARRIED);
}

/** Attaches updates to an event, where neither `toJSON` nor a comparison sees them. */
export function carrying<Event extends AbstractEvent>(event: Event, updates: readonly Update[]): Event {
  return Object.defineProperty(event, CARRIED, { value: updates });
}
