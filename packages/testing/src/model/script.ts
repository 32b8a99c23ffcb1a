import type { JsonObject } from '@activecli/events';
import { checkOptions, optionRules } from '@activecli/session/adapter';
import { embed, extract } from '../embedded.js';

/** What a model call counts, unless its step has a `usage`. */
export const TOKENS = { input: 100, output: 20 } as const;

/** A tool that the scripted model calls, by the CLI's own name for it. */
export interface ScriptedCall {
  /** The tool's name, as the model is told it. */
  readonly tool: string;
  /** The tool's arguments. */
  readonly input: JsonObject;
}

/** One reply of the scripted model. */
export interface ScriptStep extends Partial<ScriptedCall> {
  /** What the model thinks before it speaks. */
  readonly thinking?: string;
  /** What the model says, streamed word by word. */
  readonly text?: string;
  /** Several calls at once, in place of `tool` and `input`. */
  readonly tools?: readonly ScriptedCall[];
  /** Fails the model call with this HTTP status. The next step answers the retry; a last step keeps failing. */
  readonly status?: number;
  /** With `status`: the API's own word for the failure, such as `rate_limit_error`, and its message. */
  readonly error?: {
    /** The API's own word for the failure, such as `rate_limit_error`. */
    readonly type?: string;
    /** The message in the API's error response. */
    readonly message?: string;
  };
  /** More HTTP headers for the response, such as `retry-after`. */
  readonly headers?: Readonly<Record<string, string>>;
  /** Ends the reply as cut short or as refused. */
  readonly stopReason?: 'max_tokens' | 'refusal';
  /** The tokens that the call counts. `input` leaves out those read from the cache. Default: 100 in and 20 out. */
  readonly usage?: {
    /** The input tokens, without those read from the cache. Default: 100. */
    readonly input?: number;
    /** The output tokens. Default: 20. */
    readonly output?: number;
    /** The input tokens that were read from the cache. */
    readonly cacheRead?: number;
  };
  /** Keeps the reply back until `release` is called with this name. */
  readonly hold?: string;
}

/**
 * A prompt, or a part of one, that carries the model's replies: one step for each model call that follows it. Once the
 * steps run out the model says "done", and with no script it says "ok".
 *
 * @throws `invalid_option` for a field that a step does not have.
 */
export function script(steps: readonly ScriptStep[]): string {
  for (const step of steps) checkStep(step);
  return embed('script', steps);
}

function checkStep(step: ScriptStep): void {
  const { array, number, object, string } = optionRules;
  const call = { tool: string, input: object };
  const reply = { thinking: string, text: string, tools: array, stopReason: string, usage: object, hold: string };
  checkOptions('a step', step, { ...call, ...reply, status: number, error: object, headers: object });
  for (const each of step.tools ?? []) checkOptions('a call', each, call);
  checkOptions("a step's usage", step.usage ?? {}, { input: number, output: number, cacheRead: number });
  checkOptions("a step's error", step.error ?? {}, { type: string, message: string });
}

/** A message of a conversation, reduced to what picks the next step. */
export interface SpokenMessage {
  /** One reply of the model is one such message, however many parts it has. */
  readonly isFromModel: boolean;
  /** The message's text, where a script may be. */
  readonly text: string;
}

/**
 * The conversation itself says how far its latest script has got, but a call that failed leaves no trace in it.
 * @param failures - How many calls with this same conversation have failed.
 */
export function nextStep(conversation: readonly SpokenMessage[], failures: number): ScriptStep {
  let replies = 0;
  for (const { isFromModel, text } of conversation.toReversed()) {
    const steps = isFromModel ? undefined : extract<ScriptStep[]>('script', text);
    if (steps !== undefined) return stepAfter(steps, replies, failures);
    if (isFromModel) replies++;
  }
  return { text: 'ok' };
}

/** A failing step at the end of a script answers every retry. */
function stepAfter(steps: readonly ScriptStep[], replies: number, failures: number): ScriptStep {
  const ends = [0, ...steps.flatMap(({ status }, index) => (status === undefined ? index + 1 : []))];
  const tries = steps.slice(ends[replies] ?? steps.length, ends[replies + 1]);
  return tries[failures] ?? tries.at(-1) ?? { text: 'done' };
}

export function callsOf({ tools, tool, input = {} }: ScriptStep): readonly ScriptedCall[] {
  return tools ?? (tool === undefined ? [] : [{ tool, input }]);
}

export function tokensOf({ usage }: ScriptStep): { input: number; output: number; cacheRead: number } {
  return { ...TOKENS, cacheRead: 0, ...usage };
}

/** The chunks in which a text is streamed. */
export function wordsOf(text: string): string[] {
  return text.split(/(?<=\s)(?=\S)/);
}
