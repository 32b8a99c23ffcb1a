import { asObject } from '../../json.js';
import { FAST_TIER, type Tier, tierOf } from '../../tier.js';
import { type CallTokens, type CountNames, readAmount, readUsage } from '../../usage.js';

/** The counts in a Messages API `usage` object. */
export const API_COUNTS: CountNames = {
  required: ['input_tokens', 'output_tokens'],
  optional: ['cache_read_input_tokens', 'cache_creation_input_tokens'],
};

/** The tier that a Messages API `usage` object names. */
export function readCallTier(usage: unknown): Tier {
  const { speed, service_tier } = asObject(usage);
  return speed === 'fast' ? FAST_TIER : tierOf(service_tier);
}

/** Reads a Messages API `usage` object, with the finer figures that a price depends on. */
export function readCallTokens(usage: unknown): CallTokens | null {
  const counts = readUsage(usage);
  if (counts === null) return null;
  const { cache_creation, output_tokens_details, server_tool_use } = asObject(usage);
  // Named one by one: a spread is slow, and this runs for every line of a reply.
  const { inputTokens, outputTokens, cacheReadTokens, cacheCreationTokens } = counts;
  return {
    inputTokens,
    outputTokens,
    cacheReadTokens,
    cacheCreationTokens,
    cacheCreation1hTokens: readAmount(asObject(cache_creation).ephemeral_1h_input_tokens) ?? 0,
    reasoningTokens: readAmount(asObject(output_tokens_details).thinking_tokens) ?? 0,
    webSearches: readAmount(asObject(server_tool_use).web_search_requests) ?? 0,
  };
}
