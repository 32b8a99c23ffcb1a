import type { CallLabel, LoggedCall, PackedCalls } from './digest.js';

const WIDTH = 11;

/** Model calls as rows of numbers. Unlike objects, they cost the garbage collector nothing and load at once. */
export class CallTable {
  /** How many calls it has. */
  length = 0;
  #rows = new Float64Array(WIDTH * 16);
  readonly #labels: CallLabel[] = [];
  readonly #labelIndexes = new Map<CallLabel, number>();

  /** The call at an index. */
  at(index: number): LoggedCall {
    return unpack(this.#rows, this.#labels, index * WIDTH);
  }

  /** The label of the call at an index. */
  labelAt(index: number): CallLabel {
    return this.#labels[this.#rows[index * WIDTH + 1] as number] as CallLabel;
  }

  /** Replaces a call, or with the table's length as the index, adds one. */
  set(index: number, { id, label, time, isFinal, tokens }: LoggedCall): void {
    const row = index * WIDTH;
    if (row === this.#rows.length) this.#grow();
    if (index === this.length) this.length++;
    const rows = this.#rows;
    rows[row] = id;
    rows[row + 1] = this.#labelIndexes.get(label) ?? this.#addLabel(label);
    rows[row + 2] = time ?? Number.NaN;
    rows[row + 3] = isFinal ? 1 : 0;
    rows[row + 4] = tokens.inputTokens;
    rows[row + 5] = tokens.outputTokens;
    rows[row + 6] = tokens.cacheReadTokens;
    rows[row + 7] = tokens.cacheCreationTokens;
    rows[row + 8] = tokens.cacheCreation1hTokens ?? 0;
    rows[row + 9] = tokens.reasoningTokens ?? 0;
    rows[row + 10] = tokens.webSearches ?? 0;
  }

  /** The calls as plain data, for a digest. */
  pack(): PackedCalls {
    return { rows: this.#rows.slice(0, this.length * WIDTH), labels: this.#labels };
  }

  #addLabel(label: CallLabel): number {
    this.#labelIndexes.set(label, this.#labels.length);
    return this.#labels.push(label) - 1;
  }

  #grow(): void {
    const rows = new Float64Array(this.#rows.length * 2);
    rows.set(this.#rows);
    this.#rows = rows;
  }
}

/** The calls of a digest. */
export function unpackCalls({ rows, labels }: PackedCalls): LoggedCall[] {
  return Array.from({ length: rows.length / WIDTH }, (_, index) => unpack(rows, labels, index * WIDTH));
}

/** One call from two copies of it. The last copy has the largest count, but another file may repeat an early one. */
export function mergeCopies(earlier: LoggedCall, later: LoggedCall): LoggedCall {
  const growth = later.tokens.outputTokens - earlier.tokens.outputTokens;
  const { tokens, isFinal } = growth < 0 ? earlier : later;
  const { id, label, time } = later.label.session.openedAt < earlier.label.session.openedAt ? later : earlier;
  return { id, label, time: time ?? later.time, isFinal: isFinal || (growth === 0 && earlier.isFinal), tokens };
}

function unpack(rows: Float64Array, labels: readonly CallLabel[], row: number): LoggedCall {
  const time = rows[row + 2] as number;
  return {
    id: rows[row] as number,
    label: labels[rows[row + 1] as number] as CallLabel,
    time: Number.isNaN(time) ? null : time,
    isFinal: rows[row + 3] === 1,
    tokens: {
      inputTokens: rows[row + 4] as number,
      outputTokens: rows[row + 5] as number,
      cacheReadTokens: rows[row + 6] as number,
      cacheCreationTokens: rows[row + 7] as number,
      cacheCreation1hTokens: rows[row + 8] as number,
      reasoningTokens: rows[row + 9] as number,
      webSearches: rows[row + 10] as number,
    },
  };
}
