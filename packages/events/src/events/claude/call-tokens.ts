import { asObject } from '../../json.js';
import { type CallTokens, readAmount, readUsage } from '../../usage.js';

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
