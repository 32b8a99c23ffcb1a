import { asObject, isObject, type JsonObject } from '../../json.js';
import type { Update } from '../../updates/update.js';
import type { CallTokens } from '../../usage.js';
import { billingOf, combine, inputOf, NO_TOKENS, readTotal, sizeOf } from './billing.js';
import type { ModelCall } from './model-call.js';
import type { Replies } from './replies.js';
import type { Source } from './source.js';

/**
 * Finds what a stream leaves out, from the CLI's running totals. A reply that is not streamed, such as a subagent's, is
 * printed before its output is counted, and the call of a compaction or of a tool is not printed at all.
 */
export class UnseenTokens {
  readonly #replies: Replies;
  /** The totals as last read, by model; `null` until the stream has had a reply to `get_usage`. */
  #latest: ReadonlyMap<string, CallTokens> | null = null;
  /** The part of the totals that no update stands for, such as what came before a resume. */
  #offset: CallTokens = NO_TOKENS;

  constructor(replies: Replies) {
    this.#replies = replies;
  }

  /** Takes a `control_response` or a `result`. */
  add(source: Source, out: Update[]): void {
    const byModel = this.#totalsIn(source.entry);
    if (byModel === null) return;
    const earlier = this.#latest;
    const total = sum(byModel.values());
    // The totals start again with `/clear`.
    const isStart = earlier === null || sizeOf(total) < sizeOf(sum(earlier.values()));
    if (!isStart) {
      const rest = combine(total, sum([this.#offset, this.#replies.reported]), (all, known) => all - known);
      const left = this.#settle(combine(rest, NO_TOKENS, Math.max), out);
      if (left === null) return;
      if (sizeOf(left) > 0) {
        const model = likeliestModel(left, earlier, byModel);
        out.push({ type: 'usage', id: `${source.id}:usage`, status: 'finished', model, ...billingOf(left) });
      }
    }
    this.#latest = byModel;
    this.#offset = combine(total, this.#replies.reported, (all, reported) => all - reported);
  }

  #totalsIn(entry: JsonObject): Map<string, CallTokens> | null {
    const { session } = asObject(asObject(entry.response).response);
    const totals = entry.type === 'result' ? this.#latest && entry.modelUsage : asObject(session).model_usage;
    if (!isObject(totals)) return null;
    return new Map(Object.entries(totals).map(([model, total]) => [model, readTotal(total)]));
  }

  /**
   * Reports the calls that the totals show to be over, which are known by their input.
   * @returns What is of no such call; `null` if that may be a streamed call's, which will bring its own tokens.
   */
  #settle(rest: CallTokens, out: Update[]): CallTokens | null {
    if (sizeOf(rest) === 0) return rest;
    const { unstreamed, isStreaming } = this.#replies;
    const over: ModelCall[] = [];
    let input = inputOf(rest);
    const exact = unstreamed.find((call) => inputOf(call.tokens) === input);
    for (const call of exact === undefined ? unstreamed : [exact]) {
      if (inputOf(call.tokens) > input) continue;
      input -= inputOf(call.tokens);
      over.push(call);
    }
    if (isStreaming && input > 0) return null;
    let left = combine(rest, sum(over.map((call) => call.tokens)), (all, known) => Math.max(all - known, 0));
    const last = over.at(-1);
    if (last !== undefined) {
      // A gateway may count a call's input only as it ends.
      const isOwn = input === 0 || inputOf(last.tokens) === 0;
      const own = isOwn ? left : { ...NO_TOKENS, outputTokens: left.outputTokens };
      last.addTokens(own);
      left = combine(left, own, (all, taken) => all - taken);
    }
    for (const call of over) this.#replies.report(call, out);
    return left;
  }
}

function sum(all: Iterable<CallTokens>): CallTokens {
  return [...all].reduce((total, tokens) => combine(total, tokens, (a, b) => a + b), NO_TOKENS);
}

/** The totals name a model as it was asked for and a reply as it answered, so they are matched by their growth. */
function likeliestModel(
  tokens: CallTokens,
  before: ReadonlyMap<string, CallTokens>,
  after: ReadonlyMap<string, CallTokens>,
): string {
  const distance = ([model, total]: [string, CallTokens]): number => {
    const growth = sizeOf(total) - sizeOf(before.get(model) ?? NO_TOKENS);
    return growth === 0 ? Number.MAX_VALUE : Math.abs(growth - sizeOf(tokens));
  };
  const [nearest] = [...after].sort((a, b) => distance(a) - distance(b));
  return (nearest?.[0] ?? '').replace(/\[\w+\]$/, '');
}
