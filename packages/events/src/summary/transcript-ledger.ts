import type { AbstractEvent } from '../events/abstract-event.js';
import { AssistantEvent } from '../events/assistant-event.js';
import { countTokens, readAmount, readModelUsage } from '../usage.js';
import { type Charge, entryOf, isFromStream, type Spending, UNKNOWN } from './spending.js';

interface Message extends Charge {
  readonly sessionId: string;
  /** Without a stop reason, the output count may be the opening figure. */
  readonly isFinal: boolean;
}

/** The running cost that newer CLIs write into a transcript as they exit. */
interface CostState {
  readonly costUsd: number;
  readonly tokens: number;
  /** A fork inherits the running cost, and this with it. */
  readonly origin: number | string;
}

/** Adds up transcripts, message by message. Being given an entry twice changes nothing. */
export class TranscriptLedger {
  readonly #messages = new Map<string | symbol, Message>();
  readonly #costs = new Map<string, CostState>();

  /** Takes any event, and keeps what it says about spending. */
  add(event: AbstractEvent): void {
    if (event instanceof AssistantEvent && !isFromStream(event)) this.#addMessage(event);
    else if (event.type === 'cost-state') this.#addCost(event);
  }

  /** What each session used. */
  bySession(): Map<string, Spending> {
    const sessions = new Map<string, Message[]>([...this.#costs.keys()].map((id) => [id, []]));
    for (const message of this.#messages.values()) entryOf(sessions, message.sessionId, () => []).push(message);
    const families = new Map<number | string, CostState[]>();
    for (const cost of this.#costs.values()) entryOf(families, cost.origin, () => []).push(cost);
    return new Map(
      [...sessions].map(([id, charges]): [string, Spending] => {
        const isLowerBound = charges.some(({ isFinal }) => !isFinal);
        const cost = this.#costs.get(id);
        if (cost === undefined) return [id, { charges, isLowerBound, costUsd: null, isCostLowerBound: false }];
        // How much of their cost forks share is not recorded, so only the dearest of them counts.
        const family = families.get(cost.origin) ?? [];
        const dearest = family.reduce((a, b) => (b.costUsd > a.costUsd ? b : a));
        const isStale = cost.tokens < countTokens(charges.map(({ usage }) => usage));
        const costUsd = cost === dearest ? cost.costUsd : 0;
        return [id, { charges, isLowerBound, costUsd, isCostLowerBound: isStale || family.length > 1 }];
      }),
    );
  }

  #addMessage(event: AssistantEvent): void {
    const { usage } = event;
    if (usage === null || countTokens([usage]) === 0) return;
    const key = event.messageId ?? event.uuid ?? Symbol();
    const earlier = this.#messages.get(key);
    // The last copy has the largest count, but another file may repeat an early copy after it.
    const growth = usage.outputTokens - (earlier?.usage.outputTokens ?? 0);
    if (growth < 0) return;
    this.#messages.set(key, {
      sessionId: earlier?.sessionId ?? event.sessionId ?? UNKNOWN,
      model: event.model ?? UNKNOWN,
      time: earlier?.time ?? event.timestamp,
      usage,
      isFinal: event.stopReason !== null || (growth === 0 && earlier?.isFinal === true),
    });
  }

  #addCost({ raw, sessionId }: AbstractEvent): void {
    const costUsd = readAmount(raw.totalCostUSD);
    const id = sessionId ?? UNKNOWN;
    if (costUsd === null || costUsd < (this.#costs.get(id)?.costUsd ?? 0)) return;
    const tokens = countTokens(readModelUsage(raw.modelUsage).values());
    this.#costs.set(id, { costUsd, tokens, origin: readAmount(raw.startTime) ?? id });
  }
}
