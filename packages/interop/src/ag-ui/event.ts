import type { AGUIEvent, EventType } from '@ag-ui/core';

/** Builds an event by its type's name, since the enum would make `@ag-ui/core` needed at run time. */
export function event<Name extends keyof typeof EventType>(
  type: Name,
  fields: Omit<Extract<AGUIEvent, { type: (typeof EventType)[Name] }>, 'type'>,
): AGUIEvent {
  return { type, ...fields } as unknown as AGUIEvent;
}
