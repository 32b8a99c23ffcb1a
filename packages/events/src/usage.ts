import { asNumber, asObject, isObject, type JsonObject } from './json.js';

/** Token counts. Cached tokens are not part of `inputTokens`. */
export interface Usage {
  /** The input tokens that were neither read from the cache nor written to it. */
  readonly inputTokens: number;
  /** The tokens that the model generated. */
  readonly outputTokens: number;
  /** The input tokens that were read from the cache. */
  readonly cacheReadTokens: number;
  /** The input tokens that were written to the cache. */
  readonly cacheCreationTokens: number;
}

/** The tokens of a model call, with the finer figures that a price depends on. */
export interface CallTokens extends Usage {
  readonly cacheCreation1hTokens?: number;
  readonly reasoningTokens?: number;
  readonly webSearches?: number;
}

/** A count or a cost, which is never negative. Logs that went through a database or a spreadsheet hold numbers as text. */
export function readAmount(value: unknown): number | null {
  const amount = asNumber(typeof value === 'string' && value.trim() !== '' ? Number(value) : value);
  return amount !== null && amount >= 0 ? amount : null;
}

/** The names under which a format gives a call's counts. An `optional` one that is absent or `null` is 0. */
export interface CountNames {
  readonly required: readonly string[];
  readonly optional: readonly string[];
}

/** Whether every count can be read. One that can't is taken as 0, which makes the sum a lower bound. */
export function hasReadableCounts(counts: JsonObject, { required, optional }: CountNames): boolean {
  for (const name of required) if (readAmount(counts[name]) === null) return false;
  for (const name of optional) if (readAmount(counts[name] ?? 0) === null) return false;
  return true;
}

/** Reads a Messages API `usage` object. */
export function readUsage(usage: unknown): Usage | null {
  if (!isObject(usage)) return null;
  return {
    inputTokens: readAmount(usage.input_tokens) ?? 0,
    outputTokens: readAmount(usage.output_tokens) ?? 0,
    cacheReadTokens: readAmount(usage.cache_read_input_tokens) ?? 0,
    cacheCreationTokens: readAmount(usage.cache_creation_input_tokens) ?? 0,
  };
}

/** Reads the running totals by model that a result or a `cost-state` entry carries as `modelUsage`. */
export function readModelUsage(modelUsage: unknown): Map<string, Usage> {
  const entries = Object.entries(asObject(modelUsage)).map(([model, value]): [string, Usage] => {
    const usage = asObject(value);
    return [
      model,
      {
        inputTokens: readAmount(usage.inputTokens) ?? 0,
        outputTokens: readAmount(usage.outputTokens) ?? 0,
        cacheReadTokens: readAmount(usage.cacheReadInputTokens) ?? 0,
        cacheCreationTokens: readAmount(usage.cacheCreationInputTokens) ?? 0,
      },
    ];
  });
  return new Map(entries);
}

/** No tokens at all. */
export const NO_USAGE: Usage = Object.freeze({
  inputTokens: 0,
  outputTokens: 0,
  cacheReadTokens: 0,
  cacheCreationTokens: 0,
});

/** `a + b` in each count, or `a - b` when `sign` is -1. */
export function addUsage(a: Usage, b: Usage, sign: 1 | -1 = 1): Usage {
  return {
    inputTokens: a.inputTokens + sign * b.inputTokens,
    outputTokens: a.outputTokens + sign * b.outputTokens,
    cacheReadTokens: a.cacheReadTokens + sign * b.cacheReadTokens,
    cacheCreationTokens: a.cacheCreationTokens + sign * b.cacheCreationTokens,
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

/** The tokens of `whole` that are not in `part`. No count goes below 0. */
export function tokensBeyond(whole: CallTokens, part: CallTokens): CallTokens {
  return combine(whole, part, (a, b) => Math.max(a - b, 0));
}

/** The tokens of every kind in all the usages. */
export function countTokens(usages: Iterable<Usage>): number {
  let count = 0;
  for (const usage of usages) {
    count += usage.inputTokens + usage.outputTokens + usage.cacheReadTokens + usage.cacheCreationTokens;
  }
  return count;
}

/** Whether a usage has a token of any kind. */
export function hasTokens({ inputTokens, outputTokens, cacheReadTokens, cacheCreationTokens }: Usage): boolean {
  return inputTokens + outputTokens + cacheReadTokens + cacheCreationTokens !== 0;
}
