import type { ModelCall } from '@activecli/events';
import { isObject } from '@activecli/events/wire';
import { costOf } from './prices/cost.js';
import { listedRatesOf, tierOf } from './prices/table.js';

/** What a model costs, in US dollars. */
export type Rates = {
  /** For a million tokens of input. */
  readonly input_mtok: number;
  /** For a million tokens of output. */
  readonly output_mtok: number;
  /** For a million tokens that are read from the cache. Default: `input_mtok`. */
  readonly cache_read_mtok?: number;
  /** For a million tokens that are written to the cache. Default: `input_mtok`. */
  readonly cache_write_mtok?: number;
  /** For a million tokens that are cached for an hour. Default: `cache_write_mtok`. */
  readonly cache_write_1h_mtok?: number;
  /** For a thousand web searches. Default: 0. */
  readonly web_searches_kcount?: number;
};

const REQUIRED: readonly string[] = ['input_mtok', 'output_mtok'];
const KNOWN = [...REQUIRED, 'cache_read_mtok', 'cache_write_mtok', 'cache_write_1h_mtok', 'web_searches_kcount'];

/**
 * What a model call costs in US dollars at API list prices, or `null` if its model has no price. It is a `price` for
 * `Command` and for `summarize`.
 */
export function listPrice(call: ModelCall): number | null {
  const rates = listedRatesOf(call);
  return rates === null ? null : costOf(call, rates);
}

/**
 * {@link listPrice}, with rates of your own that come first.
 *
 * @param rates - By each model's {@link priceNameOf}.
 * @throws A `TypeError` that names a model whose rates are of the wrong form.
 */
export function listPriceWith(rates: Readonly<Record<string, Rates>>): (call: ModelCall) => number | null {
  if (!isObject(rates) || rates instanceof Map) throw new TypeError('The rates must be a plain object, by model.');
  const own = new Map(Object.entries(rates));
  for (const [model, entry] of own) {
    const problem = isObject(entry) ? problemWith(entry) : 'is not an object of rates';
    if (problem !== null) throw new TypeError(`"${model}" ${problem}.`);
  }
  return (call) => {
    const found = own.get(priceNameOf(call));
    return found === undefined ? listPrice(call) : costOf(call, found);
  };
}

/** The name by which a call is priced: its model's, with `:fast` or another tier after it if that has prices of its own. */
export function priceNameOf(call: ModelCall): string {
  const tier = tierOf(call);
  return tier === undefined ? call.model : `${call.model}:${tier}`;
}

function problemWith(rates: Readonly<Record<string, unknown>>): string | null {
  for (const [name, rate] of Object.entries(rates)) {
    if (!KNOWN.includes(name)) return `has "${name}", which is none of ${KNOWN.join(', ')}`;
    if (rate !== undefined && (!Number.isFinite(rate) || Number(rate) < 0))
      return `has ${JSON.stringify(rate)} for ${name}, not a number from 0 up`;
  }
  const missing = REQUIRED.find((name) => rates[name] === undefined);
  return missing === undefined ? null : `lacks ${missing}`;
}
