import type { JsonObject, Usage } from '@activecli/events';
import { asNumber, asObject, isObject, ResultEvent } from '@activecli/events/wire';
import type { RunningCli } from '../protocol/running-cli.js';
import type { TurnFacts } from './turn-result-event.js';

/** The tokens and the cost of each turn, subagents included. */
export class Spending {
  readonly #cli: RunningCli;
  /** The CLI's running totals at its previous result. */
  #before = { costUsd: 0, byModel: {} as unknown };

  constructor(cli: RunningCli) {
    this.#cli = cli;
  }

  /** Learns the totals that a resumed conversation starts with, on a release whose results have nothing else. */
  async start(): Promise<void> {
    const { control, host, version } = this.#cli;
    if (!host.options.resume || version.has('turnCost')) return;
    const totals = asObject((await control.request('get_usage', { skip_behaviors: true })).session);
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
