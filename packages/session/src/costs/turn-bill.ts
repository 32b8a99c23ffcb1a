import type { ModelCall, ResultEvent, Usage, UsageUpdate } from '@activecli/events';
import { addUsage, asNumber, countTokens, NO_USAGE } from '@activecli/events/wire';

/** What a call is known by, beside its conversation. */
export type PricedCall = Omit<ModelCall, 'agent' | 'sessionId' | 'project'>;

/** The cost of one process's model calls since its last turn ended. */
export class TurnBill {
  /** A model that was called, and that the host's `price` does not know. */
  unpricedModel: string | null = null;
  readonly #price: (call: PricedCall) => unknown;
  /** `null` until a call has a price. */
  #pricedUsd: number | null = null;
  /** What the CLI says that these calls cost, if it does. */
  #reportedUsd: number | null = null;
  /** The CLI's own totals for the process: as this bill began, and by its results so far. */
  readonly #own = { earlierUsd: 0, resultsUsd: 0 };
  /** The tokens of the process's results, less those of its calls. A background call may count for a later turn. */
  #unbilled = NO_USAGE;
  #model: string;

  /** @param model - Stands for calls that name none. */
  constructor(price: (call: PricedCall) => unknown, model: string | null) {
    this.#price = price;
    this.#model = model ?? 'unknown';
  }

  /** `null` if that is not known, or no call is. */
  get totalUsd(): number | null {
    if (this.unpricedModel === null && this.#pricedUsd !== null) return this.#pricedUsd;
    return this.#reportedUsd === null ? null : Math.max(this.#reportedUsd, this.#pricedUsd ?? 0);
  }

  /** What is known to be spent, which is the total if that is known. */
  get knownUsd(): number {
    return this.totalUsd ?? this.#pricedUsd ?? 0;
  }

  addCall(update: Omit<UsageUpdate, 'type' | 'id'>, isAggregate: boolean = false): void {
    const { usage = NO_USAGE, model = this.#model, parentId = null } = update;
    if (parentId === null) this.#model = model;
    if (countTokens([usage]) === 0) return;
    this.#unbilled = addUsage(this.#unbilled, usage, -1);
    const { cacheCreation1hTokens = 0, reasoningTokens = 0, webSearches = 0, isFast = false, serviceTier } = update;
    const figures = {
      cacheCreation1hTokens,
      reasoningTokens,
      webSearches,
      isFast,
      isAggregate,
      ...(serviceTier && { serviceTier }),
    };
    const usd = asNumber(this.#price({ time: new Date(), model, subagentId: parentId, usage, ...figures }));
    if (usd === null || usd < 0) this.unpricedModel = model;
    else this.#pricedUsd = (this.#pricedUsd ?? 0) + usd;
  }

  /** Takes the CLI's own total for the whole process. */
  report(totalUsd: number): void {
    this.#reportedUsd = Math.max(this.#reportedUsd ?? 0, totalUsd - this.#own.earlierUsd);
  }

  /** Takes a result's cost and, as one more call, those of its tokens that no call has shown. */
  addResult({ usage, turnCostUsd }: ResultEvent): void {
    this.#own.resultsUsd += turnCostUsd ?? 0;
    if (turnCostUsd !== null) this.report(this.#own.resultsUsd);
    this.#unbilled = addUsage(this.#unbilled, usage ?? NO_USAGE);
    const rest = Object.entries(this.#unbilled).map(([kind, count]) => [kind, Math.max(count, 0)]);
    this.addCall({ usage: Object.fromEntries(rest) as Usage }, true);
  }

  /** Begins the next turn's bill. */
  reset(): void {
    this.#own.earlierUsd += this.#reportedUsd ?? 0;
    [this.unpricedModel, this.#reportedUsd, this.#pricedUsd] = [null, null, null];
  }
}
