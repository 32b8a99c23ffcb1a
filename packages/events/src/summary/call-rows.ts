import { countTokens } from '../usage.js';
import type { CallLabel, LoggedCall, PackedCalls } from './digest.js';

/** How many numbers a packed call has. The first is its id, and the second the index of its label. */
export const CALL_ROW_WIDTH: number = 12;

/** Packs model calls as rows of numbers. Unlike objects, they cost the garbage collector nothing and load at once. */
export class CallRows {
  readonly #rows: number[] = [];
  readonly #labels = new Map<CallLabel, number>();

  add({ id, label, time, isFinal, tokens, costUsd }: LoggedCall): void {
    if (!this.#labels.has(label)) this.#labels.set(label, this.#labels.size);
    this.#rows.push(
      id,
      this.#labels.get(label) as number,
      time ?? Number.NaN,
      isFinal ? 1 : 0,
      tokens.inputTokens,
      tokens.outputTokens,
      tokens.cacheReadTokens,
      tokens.cacheCreationTokens,
      tokens.cacheCreation1hTokens ?? 0,
      tokens.reasoningTokens ?? 0,
      tokens.webSearches ?? 0,
      costUsd ?? Number.NaN,
    );
  }

  /** The calls as plain data, for a digest. */
  pack(): PackedCalls {
    return { rows: new Float64Array(this.#rows), labels: [...this.#labels.keys()] };
  }
}

/** One call from two copies of it. The last copy has the largest count, but another file may repeat an early one. */
export function mergeCopies(earlier: LoggedCall, later: LoggedCall): LoggedCall {
  const outputGrowth = later.tokens.outputTokens - earlier.tokens.outputTokens;
  const growth = outputGrowth || countTokens([later.tokens]) - countTokens([earlier.tokens]);
  const fuller = growth < 0 ? earlier : later;
  const original = later.label.session.openedAt < earlier.label.session.openedAt ? later : earlier;
  // Only the last entry of a reply may name its tier.
  const { tier } = fuller.label;
  const label = tier === null || tier === original.label.tier ? original.label : { ...original.label, tier };
  const isFinal = fuller.isFinal || (growth === 0 && earlier.isFinal);
  return {
    id: original.id,
    label,
    time: original.time ?? later.time,
    isFinal,
    tokens: fuller.tokens,
    costUsd: fuller.costUsd,
  };
}

/** The call whose row begins at an index. */
export function unpackCall({ rows, labels }: PackedCalls, row: number): LoggedCall {
  const time = rows[row + 2] as number;
  const costUsd = rows[row + 11] as number;
  return {
    id: rows[row] as number,
    label: labels[rows[row + 1] as number] as CallLabel,
    time: Number.isNaN(time) ? null : time,
    isFinal: rows[row + 3] === 1,
    costUsd: Number.isNaN(costUsd) ? null : costUsd,
    // Rounding makes each count a small integer to V8. As it is in the row, each would be an object of its own.
    tokens: {
      inputTokens: Math.round(rows[row + 4] as number),
      outputTokens: Math.round(rows[row + 5] as number),
      cacheReadTokens: Math.round(rows[row + 6] as number),
      cacheCreationTokens: Math.round(rows[row + 7] as number),
      cacheCreation1hTokens: Math.round(rows[row + 8] as number),
      reasoningTokens: Math.round(rows[row + 9] as number),
      webSearches: Math.round(rows[row + 10] as number),
    },
  };
}
