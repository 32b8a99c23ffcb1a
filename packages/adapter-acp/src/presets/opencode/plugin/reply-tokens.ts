import type { JsonObject } from '@activecli/events';
import { asNumber, asObject, parseObject } from '@activecli/events/wire';
import type { Tokens } from './opencode.js';

/** Finds a call's tokens in the event stream of its reply: Chat Completions, Responses, Anthropic's or Gemini's. */
export class ReplyTokens {
  readonly #decoder = new TextDecoder();
  #openLine = '';
  #usage: JsonObject = {};

  /** `null` if the stream has told of none. */
  get tokens(): Tokens | null {
    const tokens = tokensOf(this.#usage);
    return totalOf(tokens) > 0 ? tokens : null;
  }

  read(chunk: Uint8Array): void {
    const lines = (this.#openLine + this.#decoder.decode(chunk, { stream: true })).split('\n');
    this.#openLine = lines.pop() ?? '';
    for (const line of lines) {
      if (!line.startsWith('data:') || !line.includes('"usage')) continue;
      const event = asObject(parseObject(line.slice('data:'.length)));
      const { usage, usageMetadata } = { ...asObject(event.message), ...asObject(event.response), ...event };
      const told = Object.entries(asObject(usage ?? usageMetadata)).filter(([, value]) => value !== null);
      this.#usage = { ...this.#usage, ...Object.fromEntries(told) };
    }
  }
}

export function totalOf({ input, output, reasoning, cache }: Tokens): number {
  return input + output + reasoning + cache.read + cache.write;
}

function tokensOf(usage: JsonObject): Tokens {
  const count = (value: unknown): number => asNumber(value) ?? 0;
  const ofInput = asObject(usage.prompt_tokens_details ?? usage.input_tokens_details);
  const ofOutput = asObject(usage.completion_tokens_details ?? usage.output_tokens_details);
  // Anthropic counts the cache apart from the input, and Gemini the reasoning apart from the output.
  const [cached, written] = [
    count(ofInput.cached_tokens ?? usage.cachedContentTokenCount),
    count(ofInput.cache_write_tokens),
  ];
  const reasoning = count(ofOutput.reasoning_tokens);
  const input = count(usage.prompt_tokens ?? usage.input_tokens ?? usage.promptTokenCount);
  const output = count(usage.completion_tokens ?? usage.output_tokens ?? usage.candidatesTokenCount);
  return {
    input: Math.max(0, input - cached - written),
    output: Math.max(0, output - reasoning),
    reasoning: reasoning + count(usage.thoughtsTokenCount),
    cache: {
      read: cached || count(usage.cache_read_input_tokens),
      write: written || count(usage.cache_creation_input_tokens),
    },
  };
}
