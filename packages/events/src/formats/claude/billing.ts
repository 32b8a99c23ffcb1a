import { asObject } from '../../json.js';
import { type CallTokens, NO_USAGE, readAmount } from '../../usage.js';

export const NO_TOKENS: CallTokens = NO_USAGE;

/** Reads one model's part of the CLI's running totals. */
export function readTotal(total: unknown): CallTokens {
  const count = (field: string): number => readAmount(asObject(total)[field]) ?? 0;
  return {
    inputTokens: count('inputTokens'),
    outputTokens: count('outputTokens'),
    cacheReadTokens: count('cacheReadInputTokens'),
    cacheCreationTokens: count('cacheCreationInputTokens'),
    cacheCreation1hTokens: count('cacheCreationEphemeral1hInputTokens'),
    reasoningTokens: count('thinkingTokens'),
    webSearches: count('webSearchRequests'),
  };
}

/** Joins two sets of counts, field by field. */
export function combine(a: CallTokens, b: CallTokens, join: (a: number, b: number) => number): CallTokens {
  return {
    inputTokens: join(a.inputTokens, b.inputTokens),
    outputTokens: join(a.outputTokens, b.outputTokens),
    cacheReadTokens: join(a.cacheReadTokens, b.cacheReadTokens),
    cacheCreationTokens: join(a.cacheCreationTokens, b.cacheCreationTokens),
    cacheCreation1hTokens: join(a.cacheCreation1hTokens ?? 0, b.cacheCreation1hTokens ?? 0),
    reasoningTokens: join(a.reasoningTokens ?? 0, b.reasoningTokens ?? 0),
    webSearches: join(a.webSearches ?? 0, b.webSearches ?? 0),
  };
}

export function sum(all: Iterable<CallTokens>): CallTokens {
  return [...all].reduce((total, tokens) => combine(total, tokens, (a, b) => a + b), NO_TOKENS);
}

/** No count goes below 0. */
export function minus(whole: CallTokens, part: CallTokens): CallTokens {
  return combine(whole, part, (a, b) => Math.max(a - b, 0));
}

/** All that the model read, cached or not. */
export function inputOf({ inputTokens, cacheReadTokens, cacheCreationTokens }: CallTokens): number {
  return inputTokens + cacheReadTokens + cacheCreationTokens;
}

export function sizeOf(tokens: CallTokens): number {
  return inputOf(tokens) + tokens.outputTokens;
}
