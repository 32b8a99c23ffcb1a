import type { AbstractEvent } from '@activecli/events';
import { ignore } from './deferred.js';
import { type ActiveCliError, callbackFailed } from './errors.js';

/** Ends a subscription. Calling it again does nothing. */
export type Unsubscribe = () => void;

/** A list of host functions in which one that throws or rejects harms neither the others nor the caller. */
export class Listeners<T> {
  readonly #onThrow: (thrown: unknown) => void;
  // Replaced, never changed, so that a listener may subscribe or unsubscribe during a delivery.
  #entries: readonly { readonly listener: (value: T) => unknown }[] = [];

  constructor(onThrow: (thrown: unknown) => void) {
    this.#onThrow = onThrow;
  }

  add(listener: (value: T) => unknown): Unsubscribe {
    const added = { listener };
    this.#entries = [...this.#entries, added];
    return (): void => {
      this.#entries = this.#entries.filter((entry) => entry !== added);
    };
  }

  emit(value: T): void {
    for (const { listener } of this.#entries) {
      try {
        const returned = listener(value);
        if (returned instanceof Promise) returned.catch(this.#onThrow);
      } catch (thrown) {
        this.#onThrow(thrown);
      }
    }
  }
}

/** A host's subscribers and error listeners. */
export class Subscribers {
  readonly errors: Listeners<ActiveCliError> = new Listeners(ignore);
  readonly events: Listeners<AbstractEvent> = new Listeners((thrown) =>
    this.errors.emit(callbackFailed('subscriber', thrown)),
  );
}
