import { asObject } from '../../json.js';
import { readAmount, type Usage } from '../../usage.js';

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
