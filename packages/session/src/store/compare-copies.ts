import { isDeepStrictEqual } from 'node:util';
import type { JsonObject } from '@activecli/events';

type Rows = readonly JsonObject[];

/** How to read the rows of an agent's transcript, as far as it takes to compare two copies. */
export interface TranscriptFormat {
  /** What tells a row from all others, on every machine. `null` for a note of the CLI's that nothing tells apart. */
  keyOf(row: JsonObject): string | null;
  /** Whether a row is only the CLI's bookkeeping, which it writes anew. Such rows never make two copies diverge. */
  isNote(row: JsonObject): boolean;
  /** The rows that still count, if later ones can withdraw earlier ones. Default: all. */
  inForce?(rows: Rows): Rows;
}

/** How the CLI's own copy of a file stands to the store's. */
export interface Comparison {
  /** `ahead` and `behind` say that one copy goes on from the other. With `diverged`, each has what the other lacks. */
  readonly relation: 'same' | 'ahead' | 'behind' | 'diverged';
  /** The rows to add to the store's copy. */
  readonly unstored: Rows;
  /** The rows to add to the local copy; `null` if it has to be written anew. */
  readonly missing: Rows | null;
  /** Whether writing it anew would lose a row that the store lacks. */
  readonly mustKeep: boolean;
}

/** The one rule for two copies. Where they can't be joined the store's holds, since other hosts have gone on from it. */
export function compareCopies(local: Rows, stored: Rows, format: TranscriptFormat): Comparison {
  const [here, there] = [new Copy(local, format), new Copy(stored, format)];
  const [ownHere, ownThere] = [here.contentMissingFrom(there), there.contentMissingFrom(here)];
  const [tailHere, tailThere] = withoutSharedStart(here.tailAfter(there, local), there.tailAfter(here, stored));
  const endsInStore = !tailThere.some((row) => ownThere.has(format.keyOf(row)));
  const ownAtEnd = new Set(tailHere.map((row) => format.keyOf(row)));
  const goesOn = ownHere.size > 0 && endsInStore && [...ownHere].every((key) => ownAtEnd.has(key));
  const hasLaterNotes = ownHere.size + ownThere.size + tailThere.length === 0 && tailHere.length > 0;
  if (goesOn || hasLaterNotes) return { relation: 'ahead', unstored: tailHere, missing: [], mustKeep: false };

  if (here.keysInForce.every((key, index) => key === there.keysInForce[index])) {
    const [ownNotes, later] = withoutSharedStart(here.tailAfter(there), there.tailAfter(here));
    // Notes that differ on both sides say nothing about which came first.
    const missing = ownThere.size === 0 && ownNotes.length > 0 ? [] : later;
    return { relation: missing.length > 0 ? 'behind' : 'same', unstored: [], missing, mustKeep: false };
  }
  const isLost = (row: JsonObject): boolean => {
    if (format.isNote(row)) return false;
    const key = format.keyOf(row);
    return key === null ? !stored.some((other) => isDeepStrictEqual(other, row)) : !there.keys.has(key);
  };
  const relation = ownHere.size > 0 ? 'diverged' : 'behind';
  return { relation, unstored: [], missing: null, mustKeep: local.some(isLost) };
}

/** Whether a row holds something of the conversation itself. */
export function isContent(row: JsonObject, format: TranscriptFormat): boolean {
  return format.keyOf(row) !== null && !format.isNote(row);
}

class Copy {
  readonly keys: ReadonlySet<string | null>;
  /** In order, each once: a store that was sent an append twice may hold it twice. */
  readonly keysInForce: readonly (string | null)[];
  readonly #inForce: Rows;
  readonly #format: TranscriptFormat;

  constructor(rows: Rows, format: TranscriptFormat) {
    const keysOf = (some: Rows): Set<string> => new Set(some.flatMap((row) => format.keyOf(row) ?? []));
    this.#format = format;
    this.#inForce = format.inForce?.(rows) ?? rows;
    this.keys = keysOf(rows);
    this.keysInForce = [...keysOf(this.#inForce)];
  }

  contentMissingFrom(other: Copy): Set<string | null> {
    const content = this.#inForce.filter((row) => isContent(row, this.#format));
    return new Set(content.map((row) => this.#format.keyOf(row)).filter((key) => !other.keys.has(key)));
  }

  /** The rows after the last one that the other copy has too. A row that is repeated counts where it first stands. */
  tailAfter(other: Copy, rows: Rows = this.#inForce): Rows {
    const unseen = new Set(other.keys);
    let start = 0;
    for (const [index, row] of rows.entries()) if (unseen.delete(this.#format.keyOf(row))) start = index + 1;
    return rows.slice(start).filter((row) => !other.keys.has(this.#format.keyOf(row)));
  }
}

function withoutSharedStart(a: Rows, b: Rows): [Rows, Rows] {
  let shared = 0;
  while (shared < a.length && isDeepStrictEqual(a[shared], b[shared])) shared++;
  return [a.slice(shared), b.slice(shared)];
}
