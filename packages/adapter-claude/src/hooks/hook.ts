import type { JsonObject } from '@activecli/events';
import { ActiveCliError } from '@activecli/session';

const DEFAULT_TIMEOUT_MS = 60_000;

/** A host function that Claude Code calls at one of its hook events. */
export interface ClaudeHook {
  /** Takes and returns what a command hook reads and prints, in the CLI's own field names. */
  // biome-ignore lint/suspicious/noConfusingVoidType: a hook that only watches returns nothing
  run(input: JsonObject, context: { readonly signal: AbortSignal }): JsonObject | void | Promise<JsonObject | void>;
  /** For events about a tool: the tool names to run for. Default: all. */
  readonly matcher?: RegExp;
  /** Default: 60 000. */
  readonly timeoutMs?: number;
}

/** Hooks by the CLI's name for the event, such as `PreToolUse`, `PostToolUse`, `UserPromptSubmit` or `Stop`. */
export type ClaudeHooks = Readonly<Record<string, readonly ClaudeHook[] | undefined>>;

/** @throws `callback_failed` if the hook throws, is too slow, or is withdrawn. */
export async function runHook(hook: ClaudeHook, input: JsonObject, withdrawn: AbortSignal): Promise<JsonObject> {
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
    return (await Promise.race([ended, hook.run(input, { signal: ending.signal })])) ?? {};
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new ActiveCliError('callback_failed', `The host's ${input.hook_event_name} hook failed: ${reason}`, {
      cause,
    });
  } finally {
    clearTimeout(timer);
    withdrawn.removeEventListener('abort', end);
  }
}
