import type { JsonObject } from '@activecli/events';
import { asObject, asString, isObject, readToolCall } from '@activecli/events/wire';
import { ActiveCliError, type ConnectionHost } from '@activecli/session';
import type { ClaudeGate } from './claude-gate.js';
import { type ClaudeHook, type ClaudeHooks, runHook } from './hook.js';

const GATE_ID = 'PreToolUse';
/** In seconds. Our own timers come first, and a gate may be waiting for a person. */
const CLI_TIMEOUT = 24 * 60 * 60;
/** From the loosest to the strictest. */
const DECISIONS: readonly unknown[] = [undefined, 'allow', 'ask', 'deny'];

/** Answers the CLI's `hook_callback` requests. */
export class HookServer {
  /** The `hooks` field of `initialize`. */
  readonly registrations: Record<string, JsonObject[]> = {
    [GATE_ID]: [{ hookCallbackIds: [GATE_ID], onFailure: 'block', timeout: CLI_TIMEOUT }],
  };
  readonly #beforeGate: readonly ClaudeHook[];
  readonly #byId = new Map<unknown, ClaudeHook>();
  readonly #gate: ClaudeGate;
  readonly #host: ConnectionHost;

  constructor({ PreToolUse = [], ...others }: ClaudeHooks, gate: ClaudeGate, host: ConnectionHost) {
    this.#beforeGate = PreToolUse;
    this.#gate = gate;
    this.#host = host;
    for (const [event, hooks = []] of Object.entries(others)) {
      this.registrations[event] = hooks.map((hook, index) => {
        this.#byId.set(`${event}:${index}`, hook);
        return { hookCallbackIds: [`${event}:${index}`], timeout: CLI_TIMEOUT };
      });
    }
  }

  async serve(request: JsonObject, signal: AbortSignal): Promise<JsonObject> {
    const input = asObject(request.input);
    const hook = this.#byId.get(request.callback_id);
    try {
      return await (hook === undefined ? this.#beforeTool(input, signal) : runHook(hook, input, signal));
    } catch (error) {
      if (error instanceof ActiveCliError && !signal.aborted) this.#host.reportError(error);
      if (hook !== undefined) throw error;
      // An error reply would let the tool run on a CLI that does not know `onFailure`.
      return toOutput({}, { permissionDecision: 'deny', permissionDecisionReason: "A check of the host's failed." });
    }
  }

  /** The host's hooks run inside the gate's callback, in order, so that the gate judges the input that they leave. */
  async #beforeTool(input: JsonObject, signal: AbortSignal): Promise<JsonObject> {
    let general: JsonObject = {};
    let specific: JsonObject = {};
    for (const hook of this.#beforeGate) {
      const output = await runHook(hook, { ...input, tool_input: specific.updatedInput ?? input.tool_input }, signal);
      const { hookSpecificOutput, decision, reason, ...rest } = checked(output);
      const blocks = decision === 'block' && { permissionDecision: 'deny', permissionDecisionReason: reason };
      general = { ...general, ...rest };
      specific = merge(specific, { ...asObject(hookSpecificOutput), ...blocks });
      if (specific.permissionDecision === 'deny') return toOutput(general, specific);
    }
    if (specific.permissionDecision === 'allow' && !this.#gate.letsHooksAllow) {
      specific = { ...specific, permissionDecision: undefined };
    }
    const call = readToolCall(input.tool_use_id, input.tool_name, specific.updatedInput ?? input.tool_input);
    const verdict = await this.#gate.judgeInHook(call, input);
    if (verdict.action === 'refuse') {
      specific = merge(specific, { permissionDecision: 'deny', permissionDecisionReason: verdict.reason });
    } else if (verdict.action === 'ask') {
      specific = merge(specific, { permissionDecision: 'ask' });
    }
    return toOutput(general, specific);
  }
}

/** A misspelt refusal must not read as no objection. */
function checked(output: JsonObject): JsonObject {
  const { permissionDecision } = asObject(output.hookSpecificOutput);
  const isSound =
    isObject(output) &&
    DECISIONS.includes(permissionDecision) &&
    output.permissionDecision === undefined &&
    (output.decision === undefined || output.decision === 'block');
  if (isSound) return output;
  const message =
    "A PreToolUse hook must give its decision as hookSpecificOutput.permissionDecision: 'allow', 'ask' or 'deny'.";
  throw new ActiveCliError('callback_failed', message);
}

/** The stricter decision stands, and no hook's context is lost. */
function merge(earlier: JsonObject, later: JsonObject): JsonObject {
  const isStricter = DECISIONS.indexOf(later.permissionDecision) > DECISIONS.indexOf(earlier.permissionDecision);
  const { permissionDecision, permissionDecisionReason } = isStricter ? later : earlier;
  const contexts = [earlier, later].flatMap((output) => asString(output.additionalContext) ?? []);
  const additionalContext = contexts.length > 0 ? contexts.join('\n') : undefined;
  const updatedInput = later.updatedInput ?? earlier.updatedInput;
  return { ...earlier, ...later, permissionDecision, permissionDecisionReason, additionalContext, updatedInput };
}

function toOutput(general: JsonObject, specific: JsonObject): JsonObject {
  return { ...general, hookSpecificOutput: { ...specific, hookEventName: 'PreToolUse' } };
}
