import type { JsonObject, Usage } from '@activecli/events';
import { asNumber, asObject, isObject, ResultEvent } from '@activecli/events/wire';
import type { RunningCli } from '../protocol/running-cli.js';
import type { TurnFacts } from './turn-result-event.js';

/** The tokens and the cost of each turn, subagents included, and what is left of the budget. */
export class Spending {
  readonly #cli: RunningCli;
  /** The CLI's running totals at its previous result. */
  #before = { costUsd: 0, byModel: {} as unknown };
  #spentUsd: number;

  constructor(cli: RunningCli) {
    this.#cli = cli;
    this.#spentUsd = cli.host.context.spentUsd;
  }

  /** The result for a prompt that must not be written, since the CLI would call the model once more before it stops. */
  get budgetRefusal(): ResultEvent | null {
    if (this.#spentUsd < (this.#cli.claude.maxBudgetUsd ?? Infinity)) return null;
    return new ResultEvent({ type: 'result', subtype: 'error_max_budget_usd', is_error: true, num_turns: 0 });
  }

  /** Learns the totals that a resumed conversation starts with, on a release whose results have nothing else. */
  async start(): Promise<void> {
    const { control, host, version } = this.#cli;
    if (!host.options.resume || version.has('turnCost')) return;
    const totals = asObject((await control.request('get_usage')).session);
    this.#before = { costUsd: asNumber(totals.total_cost_usd) ?? 0, byModel: totals.model_usage };
  }

  /** What was spent since the previous result. */
  take(result: JsonObject): Pick<TurnFacts, 'usage' | 'costUsd' | 'guessedCostUsd'> {
    const total = asNumber(result.total_cost_usd);
    // The totals start again with `/clear`.
    const before = total !== null && total < this.#before.costUsd ? { costUsd: 0, byModel: {} } : this.#before;
    if (total !== null) this.#before = { costUsd: total, byModel: result.modelUsage };
    const own = result.model_usage_since_last_result;
    const { turnCostUsd, guessedCostUsd: guess } = new ResultEvent(result);
    const spentUsd = isObject(own) ? (turnCostUsd ?? guess) : total === null ? null : total - before.costUsd;
    this.#spentUsd += spentUsd ?? 0;
    const cost =
      guess === null ? { costUsd: spentUsd, guessedCostUsd: null } : { costUsd: null, guessedCostUsd: spentUsd };
    if (isObject(own)) return { ...cost, usage: usageBetween({}, own) };
    return { ...cost, usage: isObject(result.modelUsage) ? usageBetween(before.byModel, result.modelUsage) : null };
  }
}

function usageBetween(before: unknown, after: unknown): Usage {
  const sum = (byModel: unknown, field: string): number =>
    Object.values(asObject(byModel)).reduce(
      (total: number, model) => total + (asNumber(asObject(model)[field]) ?? 0),
      0,
    );
  const count = (field: string): number => sum(after, field) - sum(before, field);
  return {
    inputTokens: count('inputTokens'),
    outputTokens: count('outputTokens'),
    cacheReadTokens: count('cacheReadInputTokens'),
    cacheCreationTokens: count('cacheCreationInputTokens'),
  };
}
