import { createRequire } from 'node:module';
import type { ModelCall } from '@activecli/events';
import type * as GenaiPrices from '@pydantic/genai-prices';

/** US dollars by the names of `@pydantic/genai-prices`: for a million tokens, or for a thousand searches or requests. */
export type Rates = GenaiPrices.ModelPrice;

const PROVIDERS: ReadonlyMap<string, string> = new Map([
  ['claude', 'anthropic'],
  ['codex', 'openai'],
  ['gemini', 'google'],
]);
const BEDROCK_ID = /^([a-z-]+\.)?anthropic\./;
const DAY_MS = 24 * 3600 * 1000;

/** The name by which a call is priced. Fast mode has prices of its own, which the built-in table lacks. */
export function priceNameOf({ model, isFast }: ModelCall): string {
  return isFast ? `${model}:fast` : model;
}

/** Prices model calls by the user's own rates, or else by the bundled table. Nothing is ever downloaded. */
export class Prices {
  readonly #own: ReadonlyMap<string, Rates>;
  /** By model and then by day, since a look-up in the table takes longer than all else that is done for a call. */
  readonly #found = new Map<string, Map<number, Rates | null>>();
  #table: typeof GenaiPrices | undefined;

  constructor(own: ReadonlyMap<string, Rates> = new Map()) {
    this.#own = own;
  }

  /** What a call costs in US dollars, or `null` if its model has no price. */
  readonly priceOf = (call: ModelCall): number | null => {
    const rates = this.#own.get(priceNameOf(call)) ?? (call.isFast ? null : this.#lookUp(call));
    return rates === null ? null : costOf(call, rates);
  };

  #lookUp({ agent, model, time }: ModelCall): Rates | null {
    const days = this.#found.get(model) ?? new Map<number, Rates | null>();
    const day = Math.floor((time?.getTime() ?? Date.now()) / DAY_MS);
    const known = days.get(day);
    if (known !== undefined) return known;
    // Loaded on first use, and as CommonJS, since a pricing function can't wait.
    this.#table ??= createRequire(import.meta.url)('@pydantic/genai-prices') as typeof GenaiPrices;
    const providerId = BEDROCK_ID.test(model) ? 'aws' : PROVIDERS.get(agent);
    const timestamp = time ?? undefined;
    // A gateway can put any provider's model behind an agent.
    const found =
      this.#table.calcPrice({}, model, { providerId, timestamp }) ?? this.#table.calcPrice({}, model, { timestamp });
    const rates = found?.model_price.input_mtok === undefined ? null : found.model_price;
    const periods = Array.isArray(found?.model.prices) ? found.model.prices : [];
    if (!periods.some(({ constraint }) => constraint?.type === 'time_of_date'))
      this.#found.set(model, days.set(day, rates));
    return rates;
  }
}

/** The sum that the table's own `calcPrice` gives, which a test checks. A kind of token with no rate costs as input. */
function costOf(call: ModelCall, rates: Rates): number {
  const { inputTokens, outputTokens, cacheReadTokens, cacheCreationTokens } = call.usage;
  const context = call.isAggregate ? 0 : inputTokens + cacheReadTokens + cacheCreationTokens;
  const input = rateAt(context, rates.input_mtok) ?? 0;
  const write = rateAt(context, rates.cache_write_mtok) ?? input;
  const hourTokens = Math.min(call.cacheCreation1hTokens, cacheCreationTokens);
  const perMillion =
    inputTokens * input +
    outputTokens * (rateAt(context, rates.output_mtok) ?? 0) +
    cacheReadTokens * (rateAt(context, rates.cache_read_mtok) ?? input) +
    (cacheCreationTokens - hourTokens) * write +
    hourTokens * (rateAt(context, rates.cache_write_1h_mtok) ?? write);
  const perThousand =
    call.webSearches * (rateAt(context, rates.web_searches_kcount) ?? 0) +
    (rateAt(context, rates.requests_kcount) ?? 0);
  return perMillion / 1e6 + perThousand / 1e3;
}

/** A request whose input passes a tier's start is charged at that tier's rate throughout. */
function rateAt(context: number, rate: Rates[string]): number | undefined {
  if (typeof rate !== 'object') return rate;
  return rate.tiers.findLast(({ start }) => context > start)?.price ?? rate.base;
}
