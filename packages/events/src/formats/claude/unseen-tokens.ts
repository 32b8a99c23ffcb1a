import { asObject, isObject, type JsonObject } from '../../json.js';
import { billingOf } from '../../updates/billing.js';
import type { Update } from '../../updates/update.js';
import { type CallTokens, combine, tokensBeyond } from '../../usage.js';
import { inputOf, NO_TOKENS, readTotal, sizeOf, sum } from './billing.js';
import type { ModelCall } from './model-call.js';
import type { Replies } from './replies.js';
import type { Source } from './source.js';

/** What one model's totals have gained since they were last read. */
interface Growth {
  readonly model: string;
  readonly tokens: CallTokens;
}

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
    // A result may have been held back past a later reading.
    if (isStart && source.entry.type === 'result' && source.entry.num_turns !== 0) return;
    if (!isStart) {
      const growth = [...byModel].map(([model, tokens]) => ({
        model: model.replace(/\[\w+\]$/, ''),
        tokens: tokensBeyond(tokens, earlier.get(model) ?? NO_TOKENS),
      }));
      const left = this.#settle(tokensBeyond(total, sum([this.#offset, this.#replies.reported])), growth, out);
      if (left === null) return;
      if (sizeOf(left) > 0) {
        const model = likeliestModel(left, growth);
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
  #settle(rest: CallTokens, growth: readonly Growth[], out: Update[]): CallTokens | null {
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
    let left = tokensBeyond(rest, sum(over.map((call) => call.tokens)));
    const give = (call: ModelCall, tokens: CallTokens): void => {
      const share = combine(tokens, left, Math.min);
      call.addTokens(share);
      left = tokensBeyond(left, share);
    };
    // Calls of one model that end together can't be told apart, so the last gets the output of them all.
    const unclear = over.filter((call) => {
      const own = growth.find(({ model, tokens }) => model === call.model && inputOf(tokens) === inputOf(call.tokens));
      if (own !== undefined) give(call, tokensBeyond(own.tokens, call.tokens));
      return own === undefined;
    });
    const last = unclear.at(-1);
    // A gateway may count a call's input only as it ends.
    if (last !== undefined && (input === 0 || inputOf(last.tokens) === 0)) give(last, left);
    else if (last !== undefined) give(last, { ...NO_TOKENS, outputTokens: left.outputTokens });
    for (const call of over) this.#replies.report(call, out);
    return left;
  }
}

/** The totals name a model as it was asked for and a reply as it answered, so they are matched by their growth. */
function likeliestModel(unseen: CallTokens, growth: readonly Growth[]): string {
  const distance = ({ tokens }: Growth): number =>
    sizeOf(tokens) === 0 ? Number.MAX_VALUE : Math.abs(sizeOf(tokens) - sizeOf(unseen));
  return growth.toSorted((a, b) => distance(a) - distance(b))[0]?.model ?? 'unknown';
}
