import type { AbstractEvent } from '../events/abstract-event.js';
import { AssistantEvent } from '../events/assistant-event.js';
import { ResultEvent } from '../events/result-event.js';
import { asObject, asString, isObject, type JsonObject } from '../json.js';
import { countTokens, readModelUsage, readUsage } from '../usage.js';
import { type RunningTotal, settle, tokensOf } from './running-totals.js';
import { type Charge, entryOf, isFromStream, type Spending, UNKNOWN } from './spending.js';

/** Adds up streams from the running totals in their results. Each entry must be given once. */
export class StreamLedger {
  readonly #sessions = new Map<string, StreamSession>();

  /** Takes any event, and keeps what it says about spending. */
  add(event: AbstractEvent): void {
    if (!(event instanceof ResultEvent || event.type === 'stream_event' || isFromStream(event))) return;
    entryOf(this.#sessions, event.sessionId ?? UNKNOWN, () => new StreamSession()).add(event);
  }

  /** What each session used. */
  bySession(): Map<string, Spending> {
    const totalsBySize = new Map<number | null, RunningTotal>();
    for (const { totals } of this.#sessions.values()) {
      for (const total of totals) if (tokensOf(total) > 0) totalsBySize.set(tokensOf(total), total);
    }
    return new Map([...this.#sessions].map(([id, session]) => [id, session.spending(totalsBySize)]));
  }
}

class StreamSession {
  readonly totals: RunningTotal[] = [];
  /** From results that have no `modelUsage`, as the oldest CLIs wrote them. */
  readonly #turns: Charge[] = [];
  /** The message that each agent is streaming. */
  readonly #started = new Map<string | null, JsonObject>();
  /** The messages that were streamed to their end since the last result. */
  #finished: Charge[] = [];
  #isTurnOpen = false;
  #hasSubagents = false;
  #model = UNKNOWN;
  #time: Date | null = null;

  add(event: AbstractEvent): void {
    this.#time = event.timestamp ?? this.#time;
    if (event instanceof ResultEvent) {
      this.#addResult(event);
    } else if (event instanceof AssistantEvent && event.model !== '<synthetic>') {
      this.#isTurnOpen = true;
      if (event.isFromSubagent) this.#hasSubagents = true;
      else this.#model = event.model ?? this.#model;
    } else if (event.type === 'stream_event') {
      this.#isTurnOpen = true;
      this.#addPartial(asObject(event.raw.event), event.parentToolUseId);
    }
  }

  /** A fork starts from a total that another session reported, and `totalsBySize` finds it by its tokens. */
  spending(totalsBySize: ReadonlyMap<number | null, RunningTotal>): Spending {
    const totals = this.totals.every(({ time }) => time !== null)
      ? this.totals.toSorted((a, b) => Number(a.time) - Number(b.time))
      : this.totals;
    const parent = totalsBySize.get(totals[0]?.tokensBefore ?? null);
    const { charges, costUsd } = settle(totals, parent && !totals.includes(parent) ? parent : undefined);
    return {
      charges: [...charges, ...this.#turns, ...this.#finished],
      isLowerBound: this.#isTurnOpen || (this.#turns.length > 0 && this.#hasSubagents),
      costUsd,
      isCostLowerBound: this.#isTurnOpen,
    };
  }

  #addResult(result: ResultEvent): void {
    const { raw, usage, costUsd } = result;
    const byModel = readModelUsage(raw.modelUsage);
    const tokens = countTokens(byModel.values());
    const turnTokens = tokens === 0 && usage !== null ? countTokens([usage]) : 0;
    if (usage !== null && turnTokens > 0) this.#turns.push({ model: this.#model, time: this.#time, usage });
    // A process that fails reports zeros, which say nothing of what was spent before.
    const isBlank = tokens === 0 && !costUsd;
    if (!isBlank || turnTokens > 0) {
      this.#isTurnOpen = false;
      this.#finished = [];
    }
    if (isBlank && this.totals.length > 0) return;
    const since = raw.model_usage_since_last_result;
    const tokensBefore = isObject(since) ? tokens - countTokens(readModelUsage(since).values()) : null;
    this.totals.push({ byModel, costUsd, time: this.#time, tokensBefore });
  }

  #addPartial(partial: JsonObject, agent: string | null): void {
    if (partial.type === 'message_start') this.#started.set(agent, asObject(partial.message));
    if (partial.type !== 'message_delta') return;
    const message = asObject(this.#started.get(agent));
    const counts = Object.entries(asObject(partial.usage)).filter(([, count]) => count !== null);
    const usage = readUsage({ ...asObject(message.usage), ...Object.fromEntries(counts) });
    if (usage !== null) this.#finished.push({ model: asString(message.model) ?? UNKNOWN, time: this.#time, usage });
  }
}
