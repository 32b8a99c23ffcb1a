import { CallCounter } from './call-counter.js';
import type { Digest, LoggedCall, LoggedSession } from './digest.js';
import { IdSet } from './ids.js';
import type { ModelCall } from './model-call.js';
import { fullerOf, type Period, partWithin, type Spending } from './spending.js';
import { StreamUsageCounter } from './stream-usage-counter.js';
import { ToolCounter } from './tool-counter.js';

/** Joins the digests of logs, and counts once what several of them hold. */
export class LogCounter {
  readonly failedTurns = new IdSet();
  readonly permissionModes = new Set<string>();
  readonly tools: ToolCounter;
  startedAt = Infinity;
  endedAt = -Infinity;
  readonly #entryIds = new IdSet();
  #entriesWithoutId = 0;
  readonly #period: Period | null;
  readonly #calls = new CallCounter();
  readonly #streams = new StreamUsageCounter();
  /** By a conversation's id, the earliest record that names its project. A subagent may work elsewhere. */
  readonly #beginnings = new Map<string, LoggedSession>();

  /** With a period, only the model calls and tool calls within it count. */
  constructor(period: Period | null) {
    this.#period = period;
    this.tools = new ToolCounter(period);
  }

  /** How many entries there are, counting a repeated one once. */
  get entryCount(): number {
    return this.#entryIds.size + this.#entriesWithoutId;
  }

  /** Takes one log. */
  add(digest: Digest): void {
    this.#entryIds.addAll(digest.entryIds);
    this.#entriesWithoutId += digest.entriesWithoutId;
    for (const id of digest.failedTurnIds) this.failedTurns.add(id);
    for (const mode of digest.permissionModes) this.permissionModes.add(mode);
    this.startedAt = Math.min(this.startedAt, digest.startedAt);
    this.endedAt = Math.max(this.endedAt, digest.endedAt);
    for (const session of digest.sessions) {
      const known = this.#beginnings.get(session.id);
      const isEarliest = known === undefined || session.openedAt < known.openedAt;
      if (isEarliest && session.project !== null) this.#beginnings.set(session.id, session);
    }
    this.tools.add(digest);
    this.#calls.add(digest);
    this.#streams.add(digest);
  }

  /** What each conversation used. */
  *spendings(): Iterable<Spending> {
    const outputs = new Map([...this.#calls.bySession('output'), ...this.#streams.bySession()]);
    for (const [id, stored] of this.#calls.bySession('stored')) {
      yield partWithin(this.#period, fullerOf(outputs.get(id), stored));
      outputs.delete(id);
    }
    for (const output of outputs.values()) yield partWithin(this.#period, output);
  }

  /** A call in its public form. */
  describe({ label, time, tokens }: LoggedCall): ModelCall {
    const { inputTokens, outputTokens, cacheReadTokens, cacheCreationTokens } = tokens;
    return {
      time: time === null ? null : new Date(time),
      agent: label.session.agent,
      model: label.model,
      sessionId: label.session.id,
      project: this.#beginnings.get(label.session.id)?.project ?? null,
      subagentId: label.subagentId,
      usage: { inputTokens, outputTokens, cacheReadTokens, cacheCreationTokens },
      cacheCreation1hTokens: tokens.cacheCreation1hTokens ?? 0,
      reasoningTokens: tokens.reasoningTokens ?? 0,
      webSearches: tokens.webSearches ?? 0,
      isFast: label.isFast,
      isAggregate: label.isAggregate,
    };
  }
}
