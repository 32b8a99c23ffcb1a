import type { AbstractEvent } from '@activecli/events';

/** Gives one event values in place of its class's getters, which read Claude Code's entries. `raw` stays as it is. */
export function withValues<Event extends AbstractEvent>(event: Event, values: NoInfer<Partial<Event>>): Event {
  for (const [name, value] of Object.entries(values)) {
    if (value !== undefined) Object.defineProperty(event, name, { value, configurable: true });
  }
  return event;
}
