import type { AbstractEvent, ResultEvent, Update, Usage } from '@activecli/events';

/** How a turn ended, when it did not fail. */
export interface TurnResult {
  /** Whether the turn ran to its end or was interrupted. */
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

/** The result of a turn that was sent with a Standard Schema as its `output`. */
export type StructuredResult<Output> = TurnResult &
  (
    | {
        /** The turn ran to its end. */
        readonly status: 'completed';
        /** The model's answer, which fits the `output` schema. */
        readonly structuredOutput: Output;
      }
    | {
        /** The turn was interrupted before its end. */
        readonly status: 'interrupted';
        /** An interrupted turn has no structured answer. */
        readonly structuredOutput: undefined;
      }
  );

/** @internal */
export interface TurnSource<Result> {
  readonly promptId: string;
  outcome(): Promise<Result>;
  events(): AsyncIterableIterator<AbstractEvent>;
  updates(): AsyncIterableIterator<Update>;
}

/**
 * One prompt and all that comes of it. Await it for the result, or iterate it for the events, or both. A failure that
 * nobody is waiting for goes to `onError`, and is never an unhandled rejection.
 */
export class Turn<Result extends TurnResult = TurnResult> implements Promise<Result>, AsyncIterable<AbstractEvent> {
  /** The name that `Object.prototype.toString` shows for a turn. */
  readonly [Symbol.toStringTag]: string = 'Turn';
  readonly #source: TurnSource<Result>;

  private constructor(source: TurnSource<Result>) {
    this.#source = source;
  }

  /** @internal */
  static of(source: TurnSource<TurnResult>): Turn {
    return new Turn(source);
  }

  /** The id of the turn's `prompt` update, which is known while the turn still waits in the queue. */
  get promptId(): string {
    return this.#source.promptId;
  }

  /** Resolves when the turn is `completed` or `interrupted`, and rejects with an `ActiveCliError` otherwise. */
  // biome-ignore lint/suspicious/noThenProperty: a turn is meant to be awaited
  then<A = Result, B = never>(
    onResult?: ((result: Result) => A | PromiseLike<A>) | null,
    onError?: ((error: unknown) => B | PromiseLike<B>) | null,
  ): Promise<A | B> {
    return this.#source.outcome().then(onResult, onError);
  }

  /** Handles the turn's failure, as `Promise.catch` does. */
  catch<B = never>(onError?: ((error: unknown) => B | PromiseLike<B>) | null): Promise<Result | B> {
    return this.#source.outcome().catch(onError);
  }

  /** Runs a callback once the turn has ended in any way, as `Promise.finally` does. */
  finally(onSettled?: (() => void) | null): Promise<Result> {
    return this.#source.outcome().finally(onSettled);
  }

  /**
   * Every event of the turn from its start, and then its error if it failed. A slow loop slows the CLI down; leaving
   * the loop does not end the turn. Throws `events_missed` if begun after the turn's first MiB.
   */
  [Symbol.asyncIterator](): AsyncIterableIterator<AbstractEvent> {
    return this.#source.events();
  }

  /**
   * The whole turn, however late the loop begins, though what has passed may come in fewer updates. The last is a
   * `turn_end`, which tells of a failure, so none is thrown. A slow loop slows the CLI down, and leaving the loop does
   * not end the turn. Throws `events_missed` if begun after the turn's first 32 million characters.
   */
  updates(): AsyncIterableIterator<Update> {
    return this.#source.updates();
  }
}
