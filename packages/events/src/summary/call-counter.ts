import { CallTable, mergeCopies, unpackCalls } from './call-table.js';
import type { CostState, Digest, LoggedCall, LoggedSession } from './digest.js';
import { IdIndex } from './ids.js';
import { entryOf } from './maps.js';
import { type Spending, tokensIn } from './spending.js';

/** Counts each model call once, however many logs hold a copy of it. */
export class CallCounter {
  readonly #ids = new IdIndex();
  readonly #table = new CallTable();
  readonly #costs = new Map<string, CostState>();
  readonly #incomplete = { stored: new Set<string>(), output: new Set<string>() };

  /** Takes the calls and reported costs of one log. */
  add(digest: Digest): void {
    for (const call of unpackCalls(digest.calls)) {
      const index = this.#ids.numberOf(call.id);
      this.#table.set(index, index < this.#table.length ? mergeCopies(this.#table.at(index), call) : call);
    }
    for (const cost of digest.costStates) {
      if (cost.costUsd >= (this.#costs.get(cost.sessionId)?.costUsd ?? 0)) this.#costs.set(cost.sessionId, cost);
    }
    for (const { id, kind, isLowerBound } of digest.sessions) if (isLowerBound) this.#incomplete[kind].add(id);
  }

  /** What each conversation used by one kind of log. Each is unpacked only in its turn, to keep memory low. */
  *bySession(kind: LoggedSession['kind']): Iterable<[id: string, spending: Spending]> {
    const costs = kind === 'stored' ? this.#costs : new Map<string, CostState>();
    const sessions = this.#indexesBySession(kind, [...costs.keys(), ...this.#incomplete[kind]]);
    const callsOf = (id: string): LoggedCall[] => (sessions.get(id) ?? []).map((index) => this.#table.at(index));
    const forks = new Map<number | string, CostState[]>();
    for (const cost of costs.values()) entryOf(forks, cost.origin, () => []).push(cost);
    for (const id of sessions.keys()) {
      const isLowerBound = this.#incomplete[kind].has(id);
      const spending = { calls: callsOf(id), isLowerBound, costUsd: null, isCostLowerBound: false };
      const cost = costs.get(id);
      yield [id, cost === undefined ? spending : withCost(spending, cost, forks.get(cost.origin) ?? [], callsOf)];
    }
  }

  #indexesBySession(kind: LoggedSession['kind'], knownIds: readonly string[]): Map<string, number[]> {
    const sessions = new Map<string, number[]>(knownIds.map((id) => [id, []]));
    for (let index = 0; index < this.#table.length; index++) {
      const { session } = this.#table.labelAt(index);
      if (session.kind === kind) entryOf(sessions, session.id, () => []).push(index);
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
