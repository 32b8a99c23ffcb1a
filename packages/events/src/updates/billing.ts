import { withoutBlanks } from '../json.js';
import { type Tier, tierFieldsOf } from '../tier.js';
import type { CallTokens } from '../usage.js';
import type { UsageUpdate } from './update.js';

/** The fields of a `usage` update that a price depends on. */
export function billingOf(tokens: CallTokens, tier: Tier = null): Partial<UsageUpdate> {
  const { cacheCreation1hTokens, reasoningTokens, webSearches, ...usage } = tokens;
  const finer = {
    cacheCreation1hTokens: cacheCreation1hTokens || null,
    reasoningTokens: reasoningTokens || null,
    webSearches: webSearches || null,
  };
  return { usage, ...withoutBlanks(finer), ...tierFieldsOf(tier) };
}
