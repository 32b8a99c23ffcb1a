import type { AbstractEvent, ResultEvent, Usage } from '@activecli/events';
import type { TurnState } from './turn-state.js';

/** How a turn ended, when it did not fail. */
export interface TurnResult {
  readonly status: 'completed' | 'interrupted';
  /** The assistant's final text. */
  readonly text: string;
  /** The tokens of this turn, if the CLI reported them. */
  readonly usage: Usage | null;
  /** What this turn cost in US dollars, if the CLI reported it. */
  readonly costUsd: number | null;
  /** The value that the model gave for a JSON Schema, or `undefined`. */
  readonly structuredOutput: unknown;
  /** The CLI's own report; `null` if the turn was ended before there was one. */
  readonly result: ResultEvent | null;
}

/**
 * One prompt and all that comes of it. Await it for the result, or iterate it for the events, or both. A failure that
 * nobody is waiting for goes to `onError`, and is never an unhandled rejection.
 */
export class Turn implements Promise<TurnResult>, AsyncIterable<AbstractEvent> {
  readonly [Symbol.toStringTag]: string = 'Turn';
  readonly #state: TurnState;

  private constructor(state: TurnState) {
    this.#state = state;
  }

  /** @internal */
  static of(state: TurnState): Turn {
    return new Turn(state);
  }

  /** Resolves when the turn is `completed` or `interrupted`, and rejects with an `ActiveCliError` otherwise. */
  // biome-ignore lint/suspicious/noThenProperty: a turn is meant to be awaited
  then<A = TurnResult, B = never>(
    onResult?: ((result: TurnResult) => A | PromiseLike<A>) | null,
    onError?: ((error: unknown) => B | PromiseLike<B>) | null,
  ): Promise<A | B> {
    return this.#state.observe().then(onResult, onError);
  }

  /** As on a promise. */
  catch<B = never>(onError?: ((error: unknown) => B | PromiseLike<B>) | null): Promise<TurnResult | B> {
    return this.#state.observe().catch(onError);
  }

  /** As on a promise. */
  finally(onSettled?: (() => void) | null): Promise<TurnResult> {
    return this.#state.observe().finally(onSettled);
  }

  /**
   * Every event of the turn from its start, and then its error if it failed. A slow loop slows the CLI down; leaving
   * the loop does not end the turn. Throws `events_missed` if begun after the turn's first MiB.
   */
  [Symbol.asyncIterator](): AsyncIterableIterator<AbstractEvent> {
    return this.#state.feed.iterate();
  }
}
