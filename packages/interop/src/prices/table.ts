import type { ModelCall } from '@activecli/events';
import { calcPrice, type ModelPrice, type PriceCalculation } from '@pydantic/genai-prices';

const PROVIDERS: ReadonlyMap<string, string> = new Map([
  ['claude', 'anthropic'],
  ['codex', 'openai'],
  ['gemini', 'google'],
]);
const BEDROCK_ID = /^([a-z-]+\.)?anthropic\./;
const FAST = /[-:]fast\b/i;
const DAY_MS = 24 * 3600 * 1000;
const MOST_REMEMBERED = 10_000;

/** By day, agent and model, since a look-up in the table takes longer than all else that is done for a call. */
const remembered = new Map<string, ModelPrice | null>();

/** The table's rates for a call, or `null` if it has none. Nothing is ever downloaded. */
export function listedRatesOf({ agent, model, time, isFast }: ModelCall): ModelPrice | null {
  if (isFast) return null;
  const key = `${Math.floor((time?.getTime() ?? Date.now()) / DAY_MS)} ${agent} ${model}`;
  const known = remembered.get(key);
  if (known !== undefined) return known;
  const found = lookUp(model, PROVIDERS.get(agent), time ?? undefined);
  // The table matches names by their start, and would give a fast variant the price of the plain model.
  const isOtherModel = FAST.test(model) && !FAST.test(found?.model.id ?? '');
  const rates = isOtherModel || found?.model_price.input_mtok === undefined ? null : found.model_price;
  const periods = Array.isArray(found?.model.prices) ? found.model.prices : [];
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  if (!periods.some(({ constraint }) => constraint?.type === 'time_of_date')) remembered.set(key, rates);
  return rates;
}

/** A gateway can put any provider's model behind an agent, so the last resort is the price of the model's maker. */
function lookUp(model: string, usualProvider: string | undefined, timestamp?: Date): PriceCalculation | null {
  const find = (name: string, providerId?: string): PriceCalculation | null =>
    calcPrice({}, name, { providerId: BEDROCK_ID.test(name) ? 'aws' : providerId, timestamp });
  const [provider, ...rest] = model.split('/');
  const name = rest.at(-1);
  if (name === undefined) return find(model, usualProvider) ?? find(model);
  // A tag, as in `:free` or `:8b`, names an offer that the maker's price says nothing of.
  return find(rest.join('/'), provider) ?? (name.includes(':') ? null : (find(name) ?? find(model)));
}
