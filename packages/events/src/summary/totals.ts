import { addUsage, NO_USAGE, type Usage } from '../usage.js';
import { entryOf } from './maps.js';
import { type ModelCall, UNKNOWN } from './model-call.js';

/** The tokens in a log. What the log does not name is listed under `unknown`. */
export interface Totals {
  /** All tokens, subagents' included. */
  readonly usage: Usage;
  /** By the model's name, as the log spells it. */
  readonly usageByModel: Readonly<Record<string, Usage>>;
  /** By the conversation's id. */
  readonly usageBySession: Readonly<Record<string, Usage>>;
  /** By `YYYY-MM-DD` in the time zone given to `summarize`. */
  readonly usageByDay: Readonly<Record<string, Usage>>;
  /** With `price`: the sum in US dollars of the calls that have a price. `null` if there are calls and none has one. */
  readonly estimatedCostUsd?: number | null;
  /** With `price`: the models of the calls that have no price. */
  readonly unpricedModels?: readonly string[];
  /** With `price`: whether `estimatedCostUsd` leaves out calls that have no price. */
  readonly isEstimatePartial?: boolean;
}

/** Calls in a row that go into the same sums. Most calls join the run of the one before, and need no look-up. */
interface Run extends Pick<ModelCall, 'model' | 'sessionId'> {
  /** The quarter hour since 1970. A day begins on one in every zone. */
  readonly quarter: number | null;
  readonly day: string;
  readonly usage: { -readonly [Kind in keyof Usage]: number };
}

const QUARTER_HOUR_MS = 15 * 60 * 1000;

/** Sums model calls, and their prices. */
export class TotalsCounter {
  readonly #dayOf: (quarter: number) => string;
  #run: Run | null = null;
  readonly #byModel = new Map<string, Usage>();
  readonly #bySession = new Map<string, Usage>();
  readonly #byDay = new Map<string, Usage>();
  readonly #unpriced = new Set<string>();
  #costUsd: number | null = null;

  /** Throws for a time zone that does not exist. */
  constructor(timeZone: string | undefined) {
    this.#dayOf = calendarOf(timeZone);
  }

  /** Adds a call, with its cost or `null`, and gives its day. */
  add({ model, sessionId, time, usage }: ModelCall, costUsd: number | null): string {
    const quarter = time === null ? null : Math.floor(time.getTime() / QUARTER_HOUR_MS);
    let run = this.#run;
    if (run?.quarter !== quarter || run.model !== model || run.sessionId !== sessionId) {
      this.#endRun();
      run = {
        model,
        sessionId,
        quarter,
        day: quarter === null ? UNKNOWN : this.#dayOf(quarter),
        usage: { ...NO_USAGE },
      };
      this.#run = run;
    }
    run.usage.inputTokens += usage.inputTokens;
    run.usage.outputTokens += usage.outputTokens;
    run.usage.cacheReadTokens += usage.cacheReadTokens;
    run.usage.cacheCreationTokens += usage.cacheCreationTokens;
    if (costUsd === null) this.#unpriced.add(model);
    else this.#costUsd = (this.#costUsd ?? 0) + costUsd;
    return run.day;
  }

  /** The sums so far. */
  totals(isPriced: boolean): Totals {
    this.#endRun();
    const tokens = {
      usage: [...this.#byModel.values()].reduce((sum, usage) => addUsage(sum, usage), NO_USAGE),
      usageByModel: Object.fromEntries(this.#byModel),
      usageBySession: Object.fromEntries(this.#bySession),
      usageByDay: Object.fromEntries(this.#byDay),
    };
    if (!isPriced) return tokens;
    const isEstimatePartial = this.#unpriced.size > 0;
    const estimatedCostUsd = this.#costUsd ?? (isEstimatePartial ? null : 0);
    return { ...tokens, estimatedCostUsd, unpricedModels: [...this.#unpriced], isEstimatePartial };
  }

  #endRun(): void {
    if (this.#run === null) return;
    const { model, sessionId, day, usage } = this.#run;
    this.#run = null;
    addTo(this.#byModel, model, usage);
    addTo(this.#bySession, sessionId, usage);
    addTo(this.#byDay, day, usage);
  }
}

function addTo(sums: Map<string, Usage>, key: string, usage: Usage): void {
  sums.set(key, addUsage(sums.get(key) ?? NO_USAGE, usage));
}

/** Formatting is slow, so each quarter hour is formatted once. */
function calendarOf(timeZone: string | undefined): (quarter: number) => string {
  const format = formatterOf(timeZone);
  const days = new Map<number, string>();
  return (quarter) => entryOf(days, quarter, () => format(new Date(quarter * QUARTER_HOUR_MS)));
}

/** UTC and local time do without `Intl`, whose first use takes 20 ms and 7 MB. */
function formatterOf(timeZone: string = 'UTC'): (time: Date) => string {
  if (timeZone === 'UTC') return (time) => time.toISOString().slice(0, 10);
  if (timeZone === 'local')
    return (time) => new Date(+time - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const format = new Intl.DateTimeFormat('en-US', { timeZone, year: 'numeric', month: '2-digit', day: '2-digit' });
  return (time) => format.format(time).replace(/(\d+)\/(\d+)\/(\d+)/, '$3-$1-$2');
}
