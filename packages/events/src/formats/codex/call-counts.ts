import { asNumber, asObject, type JsonObject } from '../../json.js';
import { type Tier, tierFieldsOf } from '../../tier.js';
import type { UsageUpdate } from '../../updates/update.js';
import { countTokens, readAmount } from '../../usage.js';
import { readTokenCounts } from './token-counts.js';

type Call = Pick<UsageUpdate, 'status' | 'usage' | 'reasoningTokens' | 'webSearches' | 'isFast' | 'serviceTier'>;

/** Counts each model call of one thread once, whether its live report or its record in the rollout comes first. */
export class CallCounts {
  /** The tier that the thread is set to. */
  tier: Tier = null;
  /** The thread's total at the last report; `null` if that is unknown and nothing has been sent since. */
  #totalTokens: number | null = null;
  /** By a turn and a call's tokens, how many more records than reports have come. */
  readonly #lead = new Map<string, number>();
  #webSearches = 0;

  onItemStarted({ type }: JsonObject): void {
    if (type !== 'contextCompaction') this.#totalTokens ??= 0;
    if (type === 'webSearch') this.#webSearches++;
  }

  /** Codex repeats its last report on a resume and around a compaction. Only one that moves the total is of a call. */
  readReport(turnId: string, { total, last, modelContextWindow }: JsonObject, isSubagent: boolean): UsageUpdate {
    const before = this.#totalTokens;
    this.#totalTokens = countTokens([readTokenCounts(total)]);
    const isOfCall = (before !== null || isSubagent) && before !== this.#totalTokens;
    const usedTokens = asNumber(asObject(last).totalTokens) ?? 0;
    const maxTokens = isSubagent ? null : asNumber(modelContextWindow);
    return {
      type: 'usage',
      id: `usage:${turnId}:${this.#totalTokens}`,
      ...(isOfCall && this.#count(turnId, asObject(last), -1)),
      ...(maxTokens !== null && { context: { usedTokens, maxTokens } }),
    };
  }

  /** `null` for a call that is counted already. */
  readRecord({ turn_id, usage, thread_token_usage }: JsonObject): UsageUpdate | null {
    const call = countTokens([readTokenCounts(usage)]) === 0 ? null : this.#count(String(turn_id), asObject(usage), 1);
    const id = `usage:${turn_id}:${countTokens([readTokenCounts(thread_token_usage)])}`;
    return call && { type: 'usage', id, ...call };
  }

  /** No record is taken for a turn that has ended, though a report may still come. */
  endTurn(): void {
    for (const [key, lead] of this.#lead) if (lead <= 0) this.#lead.delete(key);
  }

  /** Going back to an earlier turn takes the total back too. */
  forgetTotal(): void {
    this.#totalTokens = null;
  }

  #count(turnId: string, counts: JsonObject, step: 1 | -1): Call | null {
    const usage = readTokenCounts(counts);
    const key = `${turnId} ${countTokens([usage])}`;
    const lead = this.#lead.get(key) ?? 0;
    this.#lead.set(key, lead + step);
    if (lead * step < 0) return null;
    const reasoningTokens = readAmount(counts.reasoningOutputTokens ?? counts.reasoning_output_tokens) ?? 0;
    const webSearches = this.#webSearches;
    this.#webSearches = 0;
    return {
      status: 'finished',
      usage,
      ...(reasoningTokens > 0 && { reasoningTokens }),
      ...(webSearches > 0 && { webSearches }),
      ...tierFieldsOf(this.tier),
    };
  }
}
