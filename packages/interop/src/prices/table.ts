import type { ModelCall } from '@activecli/events';
import { calcPrice, type ModelPrice, type PriceCalculation, type PriceContext } from '@pydantic/genai-prices';
import { BEDROCK_ID } from '../bedrock-id.js';
import { claudeCodeRatesOf } from './claude-code-rates.js';

const PROVIDERS: ReadonlyMap<string, string> = new Map([
  ['claude', 'anthropic'],
  ['codex', 'openai'],
  ['gemini', 'google'],
]);
const FAST = /[-:]fast\b/i;
const DAY_MS = 24 * 3600 * 1000;
const MOST_REMEMBERED = 1000;

/** The rates of one model, for an agent and a tier. */
interface Remembered extends Pick<ModelCall, 'agent' | 'model'> {
  readonly tier: string | undefined;
  /** Whether they are the same on every day. */
  readonly isLasting: boolean;
  /** By the day since 1970, or if they last, by 0. */
  readonly byDay: Map<number, ModelPrice | null>;
}

/** A look-up in the table takes longer than all else that is done for a call, and most calls are like the one before. */
const remembered = new Map<string, Remembered>();
let last: Remembered | undefined;

/** The rates for a call: the table's, or else Claude Code's own; `null` if neither has any. Nothing is downloaded. */
export function listedRatesOf(call: ModelCall): ModelPrice | null {
  const { agent, model, time } = call;
  const tier = tierOf(call);
  if (last?.model !== model || last.agent !== agent || last.tier !== tier)
    last = remembered.get(`${agent} ${tier} ${model}`);
  const day = last?.isLasting ? 0 : Math.floor((time?.getTime() ?? Date.now()) / DAY_MS);
  const known = last?.byDay.get(day);
  return known === undefined ? findAndRemember(call, tier, day) : known;
}

function findAndRemember(call: ModelCall, tier: string | undefined, day: number): ModelPrice | null {
  const { agent, model, isFast } = call;
  const standard = lookUp(call);
  const listed = tier === undefined ? ratesIn(standard, model) : tierRatesOf(call, tier, standard);
  const rates = listed ?? (isFast || tier === undefined ? claudeCodeRatesOf(model, isFast) : null);
  const periods = Array.isArray(standard?.model.prices) ? standard.model.prices : [];
  if (periods.some(({ constraint }) => constraint?.type === 'time_of_date')) return rates;
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  last ??= { agent, model, tier, isLasting: periods.length === 0 && tier === undefined, byDay: new Map() };
  last.byDay.set(last.isLasting ? 0 : day, rates);
  remembered.set(`${agent} ${tier} ${model}`, last);
  return rates;
}

/** The tier of a call that is not billed at its model's standard prices. */
export function tierOf({ isFast, serviceTier }: ModelCall): string | undefined {
  return isFast ? 'fast' : serviceTier;
}

function ratesIn(found: PriceCalculation | null, model: string): ModelPrice | null {
  // The table matches names by their start, and would give a fast variant the price of the plain model.
  const isOtherModel = FAST.test(model) && !FAST.test(found?.model.id ?? '');
  return isOtherModel || found?.model_price.input_mtok === undefined ? null : found.model_price;
}

/** For a tier that it has no price for, on that day, the table gives the standard one. */
function tierRatesOf(call: ModelCall, tier: string, standard: PriceCalculation | null): ModelPrice | null {
  const found = lookUp(call, tier === 'batch' ? { processing: tier } : { service_tier: tier });
  const isOwn = JSON.stringify(found?.model_price.input_mtok) !== JSON.stringify(standard?.model_price.input_mtok);
  return isOwn ? ratesIn(found, call.model) : null;
}

/** A gateway can put any provider's model behind an agent, so the last resort is the price of the model's maker. */
function lookUp({ agent, model, time }: ModelCall, priceContext?: PriceContext): PriceCalculation | null {
  const find = (name: string, providerId?: string): PriceCalculation | null =>
    calcPrice({}, name, {
      providerId: BEDROCK_ID.test(name) ? 'aws' : providerId,
      timestamp: time ?? undefined,
      priceContext,
    });
  const [provider, ...rest] = model.split('/');
  const name = rest.at(-1);
  if (name === undefined) return find(model, PROVIDERS.get(agent)) ?? find(model);
  // A tag, as in `:free` or `:8b`, names an offer that the maker's price says nothing of.
  return find(rest.join('/'), provider) ?? (name.includes(':') ? null : (find(name) ?? find(model)));
}
