import { type AbstractEvent, type PermissionRequestEvent, UserEvent } from '@activecli/events';
import type { ActiveCliError, Command, Session } from '@activecli/session';

/** Resolves with the next event that passes the test. */
export function nextEvent(source: Command | Session, test: (event: AbstractEvent) => boolean) {
  return new Promise<AbstractEvent>((resolve) => {
    const unsubscribe = source.subscribe((event) => {
      if (!test(event)) return;
      unsubscribe();
      resolve(event);
    });
  });
}

export async function eventsOf(turn: AsyncIterable<AbstractEvent>) {
  const events: AbstractEvent[] = [];
  for await (const event of turn) events.push(event);
  return events;
}

export async function toolResultsOf(turn: AsyncIterable<AbstractEvent>) {
  return (await eventsOf(turn)).flatMap((event) => (event instanceof UserEvent ? event.toolResults : []));
}

/** Answers every request the same way, and returns the list that they are added to. */
export function answerAll(command: Command, answer: 'approve' | 'deny') {
  const asked: PermissionRequestEvent[] = [];
  command.onPermission((request) => {
    asked.push(request);
    return request[answer]();
  });
  return asked;
}

/** Returns the list that `onError` adds to. */
export function errorsOf(source: Command | Session) {
  const errors: ActiveCliError[] = [];
  source.onError((error) => errors.push(error));
  return errors;
}
