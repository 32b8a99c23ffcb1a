import type { ResultEvent, Update } from '@activecli/events';
import { agentNameOf } from '@activecli/events/wire';
import { overspent } from '../costs/overspent.js';
import { type PricedCall, TurnBill } from '../costs/turn-bill.js';
import { ignore } from '../deferred.js';
import { ActiveCliError, callbackFailed } from '../errors.js';
import { withValues } from '../kit/with-values.js';
import type { Budget } from '../options/budget.js';
import type { TurnResult } from '../turns/turn.js';
import { toTurnResult } from '../turns/turn-result.js';
import type { UpdateStream } from '../updates/update-stream.js';
import type { Link } from './link.js';

/** What a {@link CostMeter} needs of its process. */
export interface Spender {
  sessionId(): string | null;
  /** Whether the agent has the capability `cost`. */
  knowsCosts(): boolean;
  /** Ends the work that is under way, since no more may be spent. */
  halt(reason: ActiveCliError): void;
}

/** Prices one process's model calls as they end, charges them to the budget, and halts the process past it. */
export class CostMeter {
  /** Resolves once the CLI has said what the calls so far cost; `null` if it is not being asked. */
  asking: Promise<unknown> | null = null;
  readonly #link: Link;
  readonly #spender: Spender;
  readonly #budget: Budget | null;
  readonly #bill: TurnBill;
  /** The part of the bill that the budget has been charged. */
  #chargedUsd = 0;
  /** Set if the bill has a call whose cost nobody knows. */
  #unpriced: ActiveCliError | null = null;

  constructor(link: Link, updates: UpdateStream, spender: Spender) {
    const { options, closed } = link.channel;
    this.#link = link;
    this.#spender = spender;
    this.#budget = options.budget;
    this.#bill = new TurnBill((call) => this.#price(call), options.model);
    void closed.then(updates.subscribe((update) => this.#see(update), {}));
    void closed.then(this.#budget?.watch(() => this.haltIfBarred()));
  }

  /** Why no more may be spent, once the calls so far are charged. */
  async check(): Promise<ActiveCliError | null> {
    await this.asking;
    return this.#bar();
  }

  haltIfBarred(): void {
    const reason = this.#bar();
    if (reason !== null) this.#spender.halt(reason);
  }

  /**
   * Closes the bill of a turn that has ended, and gives its result with its cost.
   * @param mayBeFree - Whether the CLI may have answered by itself, as it does some commands.
   * @throws What `toTurnResult` throws, `turn_failed` past the budget, and `unsupported` for a cost that a budget lacks.
   */
  conclude(result: ResultEvent | null, mayBeFree: boolean): TurnResult {
    const bill = this.#bill;
    if (result !== null) bill.addResult(result);
    this.#charge();
    const costUsd = bill.totalUsd;
    const isUncounted = !mayBeFree && result?.endReason === 'completed' && result.text !== '' && !result.usage;
    const isUnknown = result !== null && costUsd === null && (bill.unpricedModel !== null || isUncounted);
    const unpriced = this.#unpriced ?? (isUnknown && this.#budget !== null ? this.#unpricedError() : null);
    bill.reset();
    [this.#chargedUsd, this.#unpriced] = [0, null];
    if (result !== null && costUsd !== null) withValues(result, { turnCostUsd: costUsd });
    const turn = { ...toTurnResult(result), costUsd };
    const failure = unpriced ?? this.#bar(result);
    if (failure !== null) throw failure;
    return turn;
  }

  #bar(result: ResultEvent | null = null): ActiveCliError | null {
    const budget = this.#budget;
    return budget !== null && budget.spentUsd > budget.limitUsd ? overspent(budget, result) : this.#unpriced;
  }

  #see(update: Update): void {
    if (update.type !== 'usage' || update.status !== 'finished') return;
    this.#bill.addCall(update);
    this.#charge();
    if (this.#budget === null || this.#bill.unpricedModel === null) return;
    const asking: Promise<unknown> = Promise.all([this.asking, this.#askForCost()]).then(() => {
      if (this.asking === asking) this.asking = null;
    });
    this.asking = asking;
  }

  async #askForCost(): Promise<void> {
    const { channel, connection } = this.#link;
    // An agent that tells its costs only with a turn's result is charged then.
    if (connection?.cost === undefined && this.#spender.knowsCosts()) return;
    const answer = (async (): Promise<unknown> => connection?.cost?.())().catch(ignore);
    // The answer may still come while the process is being stopped.
    const totalUsd = await this.#link
      .call('say what it has spent', () => answer)
      .catch(() => (channel.isAlive ? null : Promise.race([answer, channel.closed])));
    if (typeof totalUsd === 'number') {
      this.#bill.report(totalUsd);
      this.#charge();
    } else if (channel.isAlive) {
      this.#unpriced = this.#unpricedError();
      this.haltIfBarred();
    } else {
      channel.warn(this.#unpricedError());
    }
  }

  #charge(): void {
    const due = this.#bill.knownUsd - this.#chargedUsd;
    if (due <= 0) return;
    this.#chargedUsd += due;
    this.#budget?.charge(due).catch((thrown: unknown) => this.#link.channel.warn(callbackFailed('onCharge', thrown)));
  }

  #price(call: PricedCall): unknown {
    const { agent, options, warn } = this.#link.channel;
    const sessionId = this.#spender.sessionId() ?? 'unknown';
    const conversation = {
      agent: agentNameOf(agent),
      sessionId,
      project: options.workingDirectory,
    };
    try {
      return options.price?.({ ...call, ...conversation });
    } catch (thrown) {
      warn(callbackFailed('price', thrown));
      return null;
    }
  }

  #unpricedError(): ActiveCliError {
    const { agent } = this.#link.channel;
    const model = this.#bill.unpricedModel;
    const message =
      model === null
        ? `${agent} reported neither tokens nor a cost, so the budget can't be charged for this turn.`
        : `${agent} gave no cost for a call of the model "${model}", so the budget can't be charged for it. Give a price that knows this model.`;
    return new ActiveCliError('unsupported', message);
  }
}
