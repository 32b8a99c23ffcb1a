/** The prices that a call is billed at: `fast`, a provider's word such as `flex`, or `null` for the standard ones. */
export type Tier = string | null;

/** Claude's fast mode, and Codex's. */
export const FAST_TIER: string = 'fast';

const STANDARD_TIERS: readonly string[] = ['', 'standard', 'default', 'auto'];

/** Reads a provider's word for a service tier. */
export function tierOf(word: unknown): Tier {
  return typeof word === 'string' && !STANDARD_TIERS.includes(word) ? word : null;
}

/** A tier as the fields of a `usage` update or a `ModelCall`, to be spread into it. */
export function tierFieldsOf(tier: Tier): { isFast?: true; serviceTier?: string } {
  if (tier === null) return {};
  return tier === FAST_TIER ? { isFast: true } : { serviceTier: tier };
}
