import {
  type CostState,
  type Digest,
  type LoggedCall,
  type LoggedSession,
  mergeCopies,
  unpackCalls,
} from './digest.js';
import { IdIndex } from './ids.js';
import { entryOf } from './maps.js';
import { type Spending, tokensIn } from './spending.js';

/** Counts each model call once, however many logs hold a copy of it. */
export class CallCounter {
  readonly #ids = new IdIndex();
  readonly #calls: LoggedCall[] = [];
  readonly #costs = new Map<string, CostState>();
  readonly #incomplete: LoggedSession[] = [];

  /** Takes the calls and reported costs of one log. */
  add(digest: Digest): void {
    for (const call of unpackCalls(digest)) {
      const index = this.#ids.numberOf(call.id);
      this.#calls[index] = index < this.#calls.length ? mergeCopies(this.#calls[index] as LoggedCall, call) : call;
    }
    for (const cost of digest.costStates) {
      if (cost.costUsd >= (this.#costs.get(cost.sessionId)?.costUsd ?? 0)) this.#costs.set(cost.sessionId, cost);
    }
    for (const session of digest.sessions) if (session.isLowerBound) this.#incomplete.push(session);
  }

  /** What each conversation used, by the captured output or else by the stored logs. */
  bySession(isOutput: boolean): Map<string, Spending> {
    const costs = isOutput ? new Map<string, CostState>() : this.#costs;
    const incomplete = new Set(this.#incomplete.filter((session) => session.isOutput === isOutput).map(({ id }) => id));
    const sessions = new Map<string, LoggedCall[]>([...costs.keys(), ...incomplete].map((id) => [id, []]));
    for (const call of this.#calls) {
      const { session } = call.label;
      if (session.isOutput === isOutput) entryOf(sessions, session.id, () => []).push(call);
    }
    const forks = new Map<number | string, CostState[]>();
    for (const cost of costs.values()) entryOf(forks, cost.origin, () => []).push(cost);
    return new Map(
      [...sessions].map(([id, calls]): [string, Spending] => {
        const spending = { calls, isLowerBound: incomplete.has(id), costUsd: null, isCostLowerBound: false };
        const cost = costs.get(id);
        return [id, cost === undefined ? spending : withCost(spending, cost, forks.get(cost.origin) ?? [], sessions)];
      }),
    );
  }
}

/** Adds the cost that Claude Code stored. `forks` are the costs that share its origin, itself included. */
function withCost(
  spending: Spending,
  cost: CostState,
  forks: readonly CostState[],
  sessions: ReadonlyMap<string, readonly LoggedCall[]>,
): Spending {
  // How much of their cost forks share is not recorded, so only the highest counts.
  const highest = forks.reduce((a, b) => (b.costUsd > a.costUsd ? b : a));
  if (cost !== highest) return { ...spending, costUsd: 0, isCostLowerBound: true };
  const counted = forks.reduce((sum, { sessionId }) => sum + tokensIn(sessions.get(sessionId) ?? []), 0);
  return {
    calls: spending.calls,
    // Some calls, such as those behind `/compact`, leave no entry but this one.
    isLowerBound: spending.isLowerBound || cost.tokens > counted,
    costUsd: cost.costUsd,
    isCostLowerBound: cost.tokens < counted || forks.length > 1,
  };
}
