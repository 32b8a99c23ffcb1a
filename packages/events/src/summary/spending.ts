import { countTokens } from '../usage.js';
import type { LoggedCall } from './digest.js';

/** What one conversation used, by its stored log or by its captured output. */
export interface Spending {
  readonly calls: readonly LoggedCall[];
  /** Whether calls are missing. A call that is not final says so itself. */
  readonly isLowerBound: boolean;
  readonly costUsd: number | null;
  readonly isCostLowerBound: boolean;
}

/** A span of time in milliseconds since 1970, without its end. */
export interface Period {
  readonly since: number;
  readonly until: number;
}

/** The tokens of every kind in the calls. */
export function tokensIn(calls: readonly LoggedCall[]): number {
  return countTokens(calls.map(({ tokens }) => tokens));
}

/** Whether a time is in the period. With no period everything is, and what has no time is in no period. */
export function isWithin(period: Period | null, time: number | null): boolean {
  return period === null || (time !== null && time >= period.since && time < period.until);
}

/** A conversation that is both stored and captured counts once, by the fuller of the two. */
export function fullerOf(output: Spending | undefined, stored: Spending): Spending {
  if (output === undefined) return stored;
  // Codex's output adds what a fork inherits to what it spent, and nothing there marks a fork.
  if (stored.calls[0]?.label.session.agent === 'codex') return stored;
  const surplus = tokensIn(output.calls) - tokensIn(stored.calls);
  if (surplus > 0) return output;
  // The stored calls say more, since each has its own time and size.
  const isWhole = output.calls.every(({ isFinal }) => isFinal);
  if (surplus === 0 && isWhole) return { ...output, calls: stored.calls.map((call) => ({ ...call, isFinal: true })) };
  if (output.costUsd === null) return stored;
  return stored.costUsd === null ? { ...stored, costUsd: output.costUsd, isCostLowerBound: true } : stored;
}

/** The part of a conversation's spending that falls in the period. Its reported cost can't be split. */
export function partWithin(period: Period | null, spending: Spending): Spending {
  if (period === null) return spending;
  const calls = spending.calls.filter(({ time }) => isWithin(period, time));
  if (calls.length > 0 && calls.length === spending.calls.length) return spending;
  const hasUndated = spending.calls.some(({ time }) => time === null);
  const isLowerBound = hasUndated || (calls.length > 0 && spending.isLowerBound);
  return { calls, isLowerBound, costUsd: null, isCostLowerBound: false };
}
