import { CALL_ROW_WIDTH, mergeCopies, unpackCall } from './call-rows.js';
import type { CostState, Digest, LoggedCall, LoggedSession, PackedCalls } from './digest.js';
import { IdIndex } from './ids.js';
import { entryOf } from './maps.js';
import { type Spending, tokensIn } from './spending.js';

/** Counts each model call once, however many logs hold a copy of it. The calls stay packed, in their digests. */
export class CallCounter {
  readonly #digests: readonly Digest[];
  /** By a call's number, the digest and the row of its first copy. */
  readonly #digestIndexes: Uint32Array;
  readonly #rows: Uint32Array;
  /** By its number, each call that has several copies. */
  readonly #merged = new Map<number, LoggedCall>();
  readonly #ids: IdIndex;

  constructor(digests: readonly Digest[]) {
    const most = digests.reduce((sum, { calls }) => sum + calls.rows.length / CALL_ROW_WIDTH, 0);
    this.#digests = digests;
    this.#digestIndexes = new Uint32Array(most);
    this.#rows = new Uint32Array(most);
    this.#ids = new IdIndex(most);
    for (const [index, { calls }] of digests.entries()) this.#add(calls, index);
  }

  /** What each conversation used by one kind of log. Each is unpacked only in its turn, to keep memory low. */
  *bySession(kind: LoggedSession['kind']): Iterable<[id: string, spending: Spending]> {
    const costs = kind === 'stored' ? this.#highestCosts() : new Map<string, CostState>();
    const records = this.#digests.flatMap(({ sessions }) => sessions).filter((session) => session.kind === kind);
    if (records.length === 0) return;
    const incomplete = new Set(records.filter(({ isLowerBound }) => isLowerBound).map(({ id }) => id));
    const sessions = this.#numbersBySession(kind, [...costs.keys(), ...incomplete]);
    const callsOf = (id: string): LoggedCall[] => (sessions.get(id) ?? []).map((number) => this.#at(number));
    const forks = new Map<number | string, CostState[]>();
    for (const cost of costs.values()) entryOf(forks, cost.origin, () => []).push(cost);
    for (const id of sessions.keys()) {
      const spending = { calls: callsOf(id), isLowerBound: incomplete.has(id), costUsd: null, isCostLowerBound: false };
      const cost = costs.get(id);
      yield [id, cost === undefined ? spending : withCost(spending, cost, forks.get(cost.origin) ?? [], callsOf)];
    }
  }

  #add(calls: PackedCalls, digestIndex: number): void {
    let known = this.#ids.size;
    const numbers = this.#ids.numbersOf(calls.rows, CALL_ROW_WIDTH);
    for (let row = 0; row < calls.rows.length; row += CALL_ROW_WIDTH) {
      const number = numbers[row / CALL_ROW_WIDTH] as number;
      if (number < known) {
        this.#merged.set(number, mergeCopies(this.#at(number), unpackCall(calls, row)));
      } else {
        this.#digestIndexes[number] = digestIndex;
        this.#rows[number] = row;
        known++;
      }
    }
  }

  #packedAt(number: number): PackedCalls {
    return (this.#digests[this.#digestIndexes[number] as number] as Digest).calls;
  }

  #at(number: number): LoggedCall {
    return this.#merged.get(number) ?? unpackCall(this.#packedAt(number), this.#rows[number] as number);
  }

  #highestCosts(): Map<string, CostState> {
    const costs = new Map<string, CostState>();
    for (const cost of this.#digests.flatMap(({ costStates }) => costStates)) {
      if (cost.costUsd >= (costs.get(cost.sessionId)?.costUsd ?? 0)) costs.set(cost.sessionId, cost);
    }
    return costs;
  }

  #numbersBySession(kind: LoggedSession['kind'], knownIds: readonly string[]): Map<string, number[]> {
    const sessions = new Map<string, number[]>(knownIds.map((id) => [id, []]));
    let last: LoggedSession | undefined;
    let numbers: number[] = [];
    for (let number = 0; number < this.#ids.size; number++) {
      const { rows, labels } = this.#packedAt(number);
      const label = this.#merged.get(number)?.label ?? labels[rows[(this.#rows[number] as number) + 1] as number];
      if (label?.session.kind !== kind) continue;
      if (label.session !== last) numbers = entryOf(sessions, label.session.id, () => []);
      last = label.session;
      numbers.push(number);
    }
    return sessions;
  }
}

/** Adds the cost that Claude Code stored. `forks` are the costs that share its origin, itself included. */
function withCost(
  spending: Spending,
  cost: CostState,
  forks: readonly CostState[],
  callsOf: (sessionId: string) => readonly LoggedCall[],
): Spending {
  // How much of their cost forks share is not recorded, so only the highest counts.
  const highest = forks.reduce((a, b) => (b.costUsd > a.costUsd ? b : a));
  if (cost !== highest) return { ...spending, costUsd: 0, isCostLowerBound: true };
  const counted = forks.reduce((sum, { sessionId }) => sum + tokensIn(callsOf(sessionId)), 0);
  return {
    calls: spending.calls,
    // Some calls, such as those behind `/compact`, leave no entry but this one.
    isLowerBound: spending.isLowerBound || cost.tokens > counted,
    costUsd: cost.costUsd,
    isCostLowerBound: cost.tokens < counted || forks.length > 1,
  };
}
