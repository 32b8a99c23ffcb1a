import type { ApiFailure, EndReason, JsonObject, Usage } from '@activecli/events';
import { ResultEvent } from '@activecli/events/wire';

/** What the lines of a turn tell that its result does not. `null` leaves a field to the result. */
export interface TurnFacts {
  /** Why a turn that the CLI calls a success was none. */
  readonly failure: string | null;
  /** Whether a turn that the CLI calls a success was cut short. */
  readonly isInterrupted: boolean;
  readonly text: string | null;
  readonly usage: Usage | null;
  readonly costUsd: number | null;
  readonly guessedCostUsd: number | null;
  readonly apiFailure: ApiFailure | null;
}

/** A live result, corrected by the rest of its turn. `raw` stays as the CLI printed it. */
export class TurnResultEvent extends ResultEvent {
  readonly #facts: TurnFacts;

  constructor(raw: JsonObject, facts: TurnFacts) {
    super(raw);
    this.#facts = facts;
  }

  override get endReason(): EndReason {
    if (this.#facts.isInterrupted) return 'interrupted';
    return this.#facts.failure === null ? super.endReason : 'error';
  }

  override get errors(): string[] {
    return this.#facts.failure === null ? super.errors : [this.#facts.failure];
  }

  override get text(): string {
    return this.#facts.text ?? super.text;
  }

  override get usage(): Usage | null {
    return this.#facts.usage ?? super.usage;
  }

  override get turnCostUsd(): number | null {
    return this.#facts.costUsd;
  }

  override get guessedCostUsd(): number | null {
    return this.#facts.guessedCostUsd;
  }

  override get apiFailure(): ApiFailure | null {
    return this.#facts.apiFailure;
  }
}

/** One result for two turns of the CLI's that count as one. A failure of the first stands. */
export function joinResults(first: ResultEvent, second: ResultEvent): ResultEvent {
  const outcome = first.endReason === 'completed' ? second : first;
  const tokens = (field: keyof Usage): number => (first.usage?.[field] ?? 0) + (second.usage?.[field] ?? 0);
  const spent = ({ turnCostUsd, guessedCostUsd }: ResultEvent): number => turnCostUsd ?? guessedCostUsd ?? 0;
  const isGuess = (first.guessedCostUsd ?? second.guessedCostUsd) !== null;
  return new TurnResultEvent(outcome.raw, {
    isInterrupted: outcome.endReason === 'interrupted',
    failure: outcome.endReason === 'error' ? outcome.errors.join('; ') : null,
    text: outcome.text,
    apiFailure: outcome.apiFailure,
    costUsd: isGuess ? null : spent(first) + spent(second),
    guessedCostUsd: isGuess ? spent(first) + spent(second) : null,
    usage: {
      inputTokens: tokens('inputTokens'),
      outputTokens: tokens('outputTokens'),
      cacheReadTokens: tokens('cacheReadTokens'),
      cacheCreationTokens: tokens('cacheCreationTokens'),
    },
  });
}
