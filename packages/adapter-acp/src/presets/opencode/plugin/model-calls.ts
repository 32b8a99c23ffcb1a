import type { Model, Rates, Tokens } from './opencode.js';
import { ReplyTokens, totalOf } from './reply-tokens.js';

/** What a model call used. `cost` is `null` where opencode knows no price. */
export type Call = { readonly model: string | undefined; readonly tokens: Tokens; readonly cost: number | null };

/**
 * Tells of each model call. opencode counts a call only when its tools have run, and never if the turn is stopped before
 * that. So a reply can be counted as it passes, and opencode's own count then adds only what that missed.
 */
export class ModelCalls {
  /** Resolves when the reply that is being counted has ended. */
  replyEnded: Promise<void> = Promise.resolve();
  readonly #tell: (call: Call) => void;
  #model: Model | undefined;
  #awaitsReply = false;
  /** The calls that were told of, and that opencode has not counted yet. */
  #told: Call[] = [];

  constructor(tell: (call: Call) => void) {
    this.#tell = tell;
  }

  begin(model: Model): void {
    this.#model = model;
    this.#awaitsReply = true;
  }

  /** The same response, which is counted as it is read if it is the reply to the call that has begun. */
  counting(response: Response): Response {
    const { body, headers } = response;
    if (!this.#awaitsReply || body === null || !headers.get('content-type')?.includes('text/event-stream')) {
      return response;
    }
    this.#awaitsReply = false;
    const [reader, reply] = [body.getReader(), new ReplyTokens()];
    let end = (): void => {};
    this.replyEnded = new Promise((resolve) => {
      end = (): void => {
        end = (): void => {};
        this.#tellEarly(reply.tokens);
        resolve();
      };
    });
    reader.closed.catch(() => end());
    const counted = new ReadableStream<Uint8Array>({
      async pull(controller): Promise<void> {
        const { done, value } = await reader.read();
        if (done) {
          end();
          controller.close();
        } else {
          reply.read(value);
          controller.enqueue(value);
        }
      },
      cancel(reason): Promise<void> {
        end();
        return reader.cancel(reason);
      },
    });
    return new Response(counted, response);
  }

  /** Takes opencode's own count. */
  finish(tokens: Tokens, cost: number): void {
    const told = this.#told.shift();
    const isPriced = cost > 0 || this.#rates !== null;
    const restOfCost = cost - (told?.cost ?? 0);
    const rest = told === undefined ? tokens : beyond(tokens, told.tokens);
    // The two sums of one cost may differ in their last digits.
    if (told !== undefined && totalOf(rest) === 0 && restOfCost < 1e-9) return;
    this.#tell({ model: this.#model?.api.id, tokens: rest, cost: isPriced ? Math.max(0, restOfCost) : null });
  }

  /** For when opencode will count none of the calls so far. */
  forget(): void {
    this.#told = [];
  }

  get #rates(): Rates | null {
    const rates = this.#model?.cost;
    return rates !== undefined && rates.input + rates.output > 0 ? rates : null;
  }

  #tellEarly(tokens: Tokens | null): void {
    if (tokens === null) return;
    const rates = this.#rates;
    const call = { model: this.#model?.api.id, tokens, cost: rates && costOf(tokens, rates) };
    this.#told.push(call);
    this.#tell(call);
  }
}

function costOf({ input, output, reasoning, cache }: Tokens, rates: Rates): number {
  const ofCache = cache.read * rates.cache.read + cache.write * rates.cache.write;
  return (input * rates.input + (output + reasoning) * rates.output + ofCache) / 1e6;
}

/** Two counts with one total are of the same tokens, however each divides them. */
function beyond(all: Tokens, told: Tokens): Tokens {
  const more = (count: (tokens: Tokens) => number): number =>
    totalOf(all) > totalOf(told) ? Math.max(0, count(all) - count(told)) : 0;
  return {
    input: more(({ input }) => input),
    output: more(({ output }) => output),
    reasoning: more(({ reasoning }) => reasoning),
    cache: { read: more(({ cache }) => cache.read), write: more(({ cache }) => cache.write) },
  };
}
