import { countTokens } from '../usage.js';
import type { Digest, LoggedCall, LoggedSession, StreamStep } from './digest.js';
import { IdIndex, NO_ID } from './ids.js';
import { entryOf } from './maps.js';
import { UNKNOWN } from './model-call.js';
import { type Increase, type RunningTotal, sumRunningTotals, tokensOf } from './running-totals.js';
import type { Spending } from './spending.js';

/** What each conversation used by Claude Code's streams, from the running totals in their results. */
export function streamSpendings(digests: readonly Digest[]): Map<string, Spending> {
  const steps = digests.flatMap(({ streamSteps }) => streamSteps);
  const numbers = new IdIndex(steps.length).numbersOf(
    Float64Array.from(steps, ({ id }) => id),
    1,
  );
  const sessions = new Map<string, StreamSession>();
  let known = 0;
  for (const [index, step] of steps.entries()) {
    if (numbers[index] !== known) continue;
    known++;
    entryOf(sessions, step.session.id, () => new StreamSession(step.session)).add(step);
  }
  const totalsBySize = new Map<number | null, RunningTotal>();
  for (const { totals } of sessions.values()) {
    for (const total of totals) if (tokensOf(total) > 0) totalsBySize.set(tokensOf(total), total);
  }
  return new Map([...sessions].map(([id, session]) => [id, session.spending(totalsBySize)]));
}

class StreamSession {
  readonly totals: RunningTotal[] = [];
  readonly #session: LoggedSession;
  /** From results that have no `modelUsage`, as the oldest CLIs wrote them. */
  readonly #turns: Increase[] = [];
  /** The messages that were streamed to their end since the last result. */
  #finished: Increase[] = [];
  #isTurnOpen = false;
  #hasSubagents = false;
  #isUnreadable = false;
  #model = UNKNOWN;

  constructor(session: LoggedSession) {
    this.#session = session;
  }

  add(step: StreamStep): void {
    this.#isUnreadable ||= step.session.isLowerBound;
    if (step.type === 'result') {
      this.#addResult(step);
      return;
    }
    this.#isTurnOpen = true;
    if (step.type === 'message') this.#finished.push(step);
    else if (step.isFromSubagent) this.#hasSubagents = true;
    else this.#model = step.model ?? this.#model;
  }

  /** A fork starts from a total that another session reported, and `totalsBySize` finds it by its tokens. */
  spending(totalsBySize: ReadonlyMap<number | null, RunningTotal>): Spending {
    const totals = this.totals.every(({ time }) => time !== null)
      ? this.totals.toSorted((a, b) => Number(a.time) - Number(b.time))
      : this.totals;
    const parent = totalsBySize.get(totals[0]?.tokensBefore ?? null);
    const { increases, costUsd } = sumRunningTotals(totals, parent && !totals.includes(parent) ? parent : undefined);
    return {
      calls: [...this.#callsOf([...increases, ...this.#turns], true), ...this.#callsOf(this.#finished, false)],
      isLowerBound: this.#isTurnOpen || this.#isUnreadable || (this.#turns.length > 0 && this.#hasSubagents),
      costUsd,
      isCostLowerBound: this.#isTurnOpen,
    };
  }

  #addResult(total: RunningTotal): void {
    const { turn, time, costUsd, tier } = total;
    const tokens = tokensOf(total);
    const turnTokens = tokens === 0 && turn !== null ? countTokens([turn]) : 0;
    if (turn !== null && turnTokens > 0) this.#turns.push({ model: this.#model, time, tokens: turn, tier });
    // A process that fails reports zeros, which say nothing of what was spent before.
    const isBlank = tokens === 0 && !costUsd;
    if (!isBlank || turnTokens > 0) {
      this.#isTurnOpen = false;
      this.#finished = [];
    }
    if (!isBlank || this.totals.length === 0) this.totals.push(total);
  }

  #callsOf(increases: readonly Increase[], isAggregate: boolean): LoggedCall[] {
    const spent = increases.filter(({ tokens }) => countTokens([tokens]) !== 0);
    return spent.map(({ model, time, tokens, tier = null }) => {
      const label = { session: this.#session, model, subagentId: null, tier, isAggregate };
      return { id: NO_ID, label, time, isFinal: true, tokens };
    });
  }
}
