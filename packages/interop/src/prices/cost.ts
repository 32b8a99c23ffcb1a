import type { ModelCall } from '@activecli/events';
import type { ModelPrice } from '@pydantic/genai-prices';

/** The sum that the table's own `calcPrice` gives, which a test checks. A kind of token with no rate costs as input. */
export function costOf(call: ModelCall, rates: ModelPrice): number {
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
function rateAt(context: number, rate: ModelPrice[string]): number | undefined {
  if (typeof rate !== 'object') return rate;
  return rate.tiers.findLast(({ start }) => context > start)?.price ?? rate.base;
}
