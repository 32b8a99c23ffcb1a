import { asObject } from '../../json.js';
import { type CallTokens, combine, NO_USAGE, readAmount } from '../../usage.js';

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

export function sum(all: Iterable<CallTokens>): CallTokens {
  return [...all].reduce((total, tokens) => combine(total, tokens, (a, b) => a + b), NO_TOKENS);
}

/** All that the model read, cached or not. */
export function inputOf({ inputTokens, cacheReadTokens, cacheCreationTokens }: CallTokens): number {
  return inputTokens + cacheReadTokens + cacheCreationTokens;
}

export function sizeOf(tokens: CallTokens): number {
  return inputOf(tokens) + tokens.outputTokens;
}
