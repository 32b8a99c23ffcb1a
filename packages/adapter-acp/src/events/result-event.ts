import { type EndReason, type JsonObject, ResultEvent, type Usage } from '@activecli/events';
import { asNumber, asObject, isObject } from '@activecli/events/wire';
import { errorTextOf, failed } from '../protocol/json-rpc.js';

const END_REASONS: ReadonlyMap<unknown, EndReason> = new Map([
  ['end_turn', 'completed'],
  ['cancelled', 'interrupted'],
  ['max_turn_requests', 'max_turns'],
]);

/** What the response to a prompt does not say, and earlier messages did. */
export interface TurnSummary {
  readonly sessionId: string;
  readonly text: string;
  readonly costUsd: number | null;
  readonly wasCancelled: boolean;
}

/** The response to `session/prompt`. */
export class AcpResultEvent extends ResultEvent {
  readonly #summary: TurnSummary;

  constructor(raw: JsonObject, summary: TurnSummary) {
    super(raw);
    this.#summary = summary;
  }

  override get type(): string {
    return 'result';
  }

  override get sessionId(): string {
    return this.#summary.sessionId;
  }

  override get endReason(): EndReason {
    if (!failed(this.raw)) return END_REASONS.get(this.#result.stopReason) ?? 'error';
    // Some agents let the abort of their model call surface as an error.
    if (this.#summary.wasCancelled) return 'interrupted';
    const code = asNumber(asObject(this.raw.error).code) ?? 0;
    return code >= 400 && code < 600 ? 'api_error' : 'error';
  }

  override get text(): string {
    return this.#summary.text;
  }

  override get errors(): string[] {
    if (failed(this.raw)) return [errorTextOf(this.raw)];
    return this.endReason === 'error' ? [`stopReason ${JSON.stringify(this.#result.stopReason)}`] : [];
  }

  override get usage(): Usage | null {
    const { usage } = this.#result;
    if (!isObject(usage)) return null;
    const count = (field: string): number => asNumber(usage[field]) ?? 0;
    const [cacheReadTokens, cacheCreationTokens] = [count('cachedReadTokens'), count('cachedWriteTokens')];
    // Where the total has no room for cached tokens, the agent has counted them as input.
    const cachedInInput =
      count('totalTokens') === count('inputTokens') + count('outputTokens') ? cacheReadTokens + cacheCreationTokens : 0;
    const inputTokens = Math.max(0, count('inputTokens') - cachedInInput);
    return { inputTokens, outputTokens: count('outputTokens'), cacheReadTokens, cacheCreationTokens };
  }

  override get costUsd(): number | null {
    return this.#summary.costUsd;
  }

  get #result(): JsonObject {
    return asObject(this.raw.result);
  }
}
