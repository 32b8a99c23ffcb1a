import type { JsonObject } from '@activecli/events';
import { asObject, isObject, messageOf } from '@activecli/events/wire';
import { ActiveCliError } from '@activecli/session';
import { refusalFor } from './hook-events.js';
import type { HookEvent, HookInput, HookOutput } from './hook-types.js';

const DEFAULT_TIMEOUT_MS = 60_000;

// biome-ignore lint/suspicious/noConfusingVoidType: a hook that only watches returns nothing
type Returned<Output> = Output | JsonObject | void;

/** A host function that Claude Code calls at one of its hook events. */
export interface ClaudeHook<Event extends HookEvent> {
  /** Takes and returns what a command hook reads and prints, in the CLI's own field names. */
  run(
    input: HookInput<Event>,
    context: { readonly signal: AbortSignal },
  ): Returned<HookOutput<Event>> | Promise<Returned<HookOutput<Event>>>;
  /** For events about a tool: the tool names to run for. Default: all. */
  readonly matcher?: RegExp;
  /** How many milliseconds the hook may take before it counts as failed. Default: 60 000. */
  readonly timeoutMs?: number;
}

/** Hooks by the CLI's name for the event, such as `PreToolUse`. Each one's input and output are typed by its event. */
export type TypedClaudeHooks = { readonly [Event in HookEvent]?: readonly ClaudeHook<Event>[] | undefined };

/** A hook as the adapter calls it, with whatever the CLI sent. */
export interface AnyHook extends Omit<ClaudeHook<HookEvent>, 'run'> {
  run(input: JsonObject, context: { readonly signal: AbortSignal }): unknown;
}

/** @throws `callback_failed` if the hook throws, is too slow, or is withdrawn. */
export async function runHook(hook: AnyHook, input: JsonObject, withdrawn: AbortSignal): Promise<JsonObject> {
  if (hook.matcher !== undefined && typeof input.tool_name === 'string' && input.tool_name.search(hook.matcher) < 0) {
    return {};
  }
  const timeoutMs = hook.timeoutMs ?? DEFAULT_TIMEOUT_MS;
  const ending = new AbortController();
  const end = (): void => ending.abort(withdrawn.reason ?? new Error(`it did not finish within ${timeoutMs} ms`));
  const timer = setTimeout(end, timeoutMs);
  withdrawn.addEventListener('abort', end);
  try {
    withdrawn.throwIfAborted();
    const ended = new Promise<never>((_, reject) =>
      ending.signal.addEventListener('abort', () => reject(ending.signal.reason)),
    );
    const output: unknown = (await Promise.race([ended, hook.run(input, { signal: ending.signal })])) ?? {};
    // A hook that only watches often returns whatever its last call did.
    if (isObject(output) || refusalFor(String(input.hook_event_name)) === null) return asObject(output);
    throw new TypeError('it must return an object or nothing');
  } catch (cause) {
    throw new ActiveCliError(
      'callback_failed',
      `The host's ${input.hook_event_name} hook failed: ${messageOf(cause)}`,
      {
        cause,
      },
    );
  } finally {
    clearTimeout(timer);
    withdrawn.removeEventListener('abort', end);
  }
}
