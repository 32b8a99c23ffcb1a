import { type ActiveCliError, callbackFailed } from './errors.js';

/** Ends a subscription. Calling it again does nothing. */
export type Unsubscribe = () => void;

interface Entry<T> {
  readonly listener: (value: T) => unknown;
}

/** A list of host functions in which one that throws or rejects harms neither the others nor the caller. */
export class Listeners<T> {
  readonly #onThrow: (thrown: unknown) => void;
  readonly #entries = new Set<Entry<T>>();
  /** A delivery walks this copy, so that a listener may subscribe or unsubscribe during one. */
  #snapshot: readonly Entry<T>[] | null = null;

  /** @param warn - Told of what a listener throws. */
  constructor(warn: (error: ActiveCliError) => void) {
    this.#onThrow = (thrown: unknown): void => warn(callbackFailed('subscriber', thrown));
  }

  add(listener: (value: T) => unknown): Unsubscribe {
    const entry = { listener };
    this.#entries.add(entry);
    this.#snapshot = null;
    return (): void => {
      if (this.#entries.delete(entry)) this.#snapshot = null;
    };
  }

  emit(value: T): void {
    this.#snapshot ??= [...this.#entries];
    for (const { listener } of this.#snapshot) {
      try {
        const returned = listener(value);
        if (returned instanceof Promise) returned.catch(this.#onThrow);
      } catch (thrown) {
        this.#onThrow(thrown);
      }
    }
  }
}
