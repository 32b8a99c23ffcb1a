import type { JsonObject } from '@activecli/events';
import { asObject, asString } from '@activecli/events/wire';
import { ActiveCliError, type ConnectionHost } from '@activecli/session';
import type { RunningCli } from '../protocol/running-cli.js';
import { beforeTool } from './before-tool.js';
import { type AnyHook, runHook } from './hook.js';
import { refusalFor } from './hook-events.js';
import { checkDecision, toWireOutput } from './hook-output.js';
import type { ToolJudge } from './tool-judge.js';

/** In seconds. Our own timers come first, and a gate may be waiting for a person. */
const CLI_TIMEOUT = 24 * 60 * 60;

/** Answers one hook event, given its input. */
// biome-ignore lint/suspicious/noConfusingVoidType: a callback that only watches returns nothing
export type HookCallback = (input: JsonObject, signal: AbortSignal) => JsonObject | void | Promise<JsonObject>;

interface Registered {
  readonly event: string;
  readonly run: HookCallback;
}

/** Answers the CLI's `hook_callback` requests. */
export class HookServer {
  /** The `hooks` field of `initialize`. */
  readonly registrations: Record<string, JsonObject[]> = {};
  /** Hears of each prompt that a hook of the host's keeps from the model. */
  onPromptBlocked: (text: string) => void = (): void => {};
  readonly #callbacks = new Map<unknown, Registered>();
  readonly #host: ConnectionHost;
  #hasStarted = false;

  constructor({ claude, host, plan }: RunningCli, judge: ToolJudge) {
    const { PreToolUse = [], ...others }: Readonly<Record<string, readonly AnyHook[] | undefined>> = claude.hooks ?? {};
    this.#host = host;
    if (plan.isHooked) this.register('PreToolUse', (input, signal) => beforeTool(PreToolUse, judge, input, signal));
    for (const [event, eventHooks = []] of Object.entries(others)) {
      for (const hook of eventHooks) this.register(event, (input, signal) => this.#run(event, hook, input, signal));
    }
    const { SessionStart = [] } = others;
    if (SessionStart.length > 0) {
      this.register('UserPromptSubmit', (input, signal) => this.#startSession(SessionStart, input, signal));
    }
  }

  /** Adds a callback. The CLI learns of it with the next `initialize`. */
  register(event: string, run: HookCallback, matcher?: string): void {
    const id = this.#callbacks.has(event) ? `${event}:${this.#callbacks.size}` : event;
    const onFailure = refusalFor(event) === null ? undefined : 'block';
    this.#callbacks.set(id, { event, run });
    this.registrations[event] = [
      ...(this.registrations[event] ?? []),
      { matcher, hookCallbackIds: [id], onFailure, timeout: CLI_TIMEOUT },
    ];
  }

  async serve(request: JsonObject, signal: AbortSignal): Promise<JsonObject> {
    const callback = this.#callbacks.get(request.callback_id);
    if (callback === undefined) throw new Error(`The host has no hook ${request.callback_id}.`);
    const input = asObject(request.input);
    const output = await this.#outputOf(callback, input, signal);
    const blocks = output.decision === 'block' || output.continue === false;
    if (blocks && callback.event === 'UserPromptSubmit') this.onPromptBlocked(String(input.prompt));
    return output;
  }

  async #outputOf({ event, run }: Registered, input: JsonObject, signal: AbortSignal): Promise<JsonObject> {
    try {
      // An output that JSON can't hold must fail here, where a refusal can take its place.
      return JSON.parse(JSON.stringify(toWireOutput(event, (await run(input, signal)) ?? {})));
    } catch (error) {
      if (!signal.aborted) this.#report(event, error);
      // An error reply would block nothing on a release that does not know `onFailure`.
      const refusal = refusalFor(event);
      if (refusal === null) throw error;
      return toWireOutput(event, refusal);
    }
  }

  async #run(event: string, hook: AnyHook, input: JsonObject, signal: AbortSignal): Promise<JsonObject> {
    this.#hasStarted ||= event === 'SessionStart';
    const output = await runHook(hook, input, signal);
    if (refusalFor(event) !== null) checkDecision(event, output);
    return output;
  }

  /** The CLI starts its session before it knows a host's hooks, so they run with the process's first prompt. */
  async #startSession(hooks: readonly AnyHook[], input: JsonObject, signal: AbortSignal): Promise<JsonObject> {
    if (this.#hasStarted) return {};
    const { resume, fork } = this.#host.options;
    const { session_id, transcript_path, cwd } = input;
    const source = fork ? 'fork' : resume ? 'resume' : 'startup';
    const start = { hook_event_name: 'SessionStart', source, session_id, transcript_path, cwd };
    const outputs = await Promise.all(
      hooks.map((hook) =>
        this.#run('SessionStart', hook, start, signal).catch((error) => this.#report('SessionStart', error)),
      ),
    );
    const contexts = outputs.flatMap(
      (output) => asString(asObject(output?.hookSpecificOutput).additionalContext) ?? [],
    );
    return contexts.length === 0 ? {} : { hookSpecificOutput: { additionalContext: contexts.join('\n') } };
  }

  #report(event: string, cause: unknown): undefined {
    const message = `The output of the host's ${event} hook could not be sent: ${cause}`;
    this.#host.reportError(
      cause instanceof ActiveCliError ? cause : new ActiveCliError('callback_failed', message, { cause }),
    );
  }
}
