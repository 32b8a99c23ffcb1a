import { asObject } from '../../json.js';
import { FAST_TIER, type Tier, tierOf } from '../../tier.js';
import { type CountNames, readAmount, type Usage } from '../../usage.js';

/** The counts of a call in a log. */
export const LOGGED_COUNTS: CountNames = {
  required: ['input_tokens', 'output_tokens'],
  optional: ['cached_input_tokens', 'cache_write_input_tokens'],
};

/** Reads a thread's service tier. Codex's fast mode is the API's `priority`. */
export function readCodexTier(word: unknown): Tier {
  return word === 'priority' ? FAST_TIER : tierOf(word);
}

/** Reads the app server's counts, or those of a log, which are in snake case. Codex's input count includes the cache. */
export function readTokenCounts(counts: unknown): Usage {
  const fields = asObject(counts);
  const count = (live: string, stored: string): number => readAmount(fields[live] ?? fields[stored]) ?? 0;
  const cacheReadTokens = count('cachedInputTokens', 'cached_input_tokens');
  const cacheCreationTokens = count('cacheWriteInputTokens', 'cache_write_input_tokens');
  return {
    inputTokens: Math.max(0, count('inputTokens', 'input_tokens') - cacheReadTokens - cacheCreationTokens),
    outputTokens: count('outputTokens', 'output_tokens'),
    cacheReadTokens,
    cacheCreationTokens,
  };
}
