import type { JsonObject } from '@activecli/events';
import { readToolCall } from '@activecli/events/claude';
import { asObject, asString } from '@activecli/events/wire';
import { ActiveCliError } from '@activecli/session';
import { type AnyHook, runHook } from './hook.js';
import { checkDecision } from './hook-output.js';
import type { ToolJudge } from './tool-judge.js';

/** From the loosest to the strictest. */
const DECISIONS: readonly unknown[] = [undefined, 'allow', 'ask', 'deny'];

/** Answers `PreToolUse`: runs the host's hooks in order, and then judges the input that they leave. */
export async function beforeTool(
  hooks: readonly AnyHook[],
  judge: ToolJudge,
  input: JsonObject,
  signal: AbortSignal,
): Promise<JsonObject> {
  let general: JsonObject = {};
  let specific: JsonObject = {};
  for (const hook of hooks) {
    const output = await runHook(hook, { ...input, tool_input: specific.updatedInput ?? input.tool_input }, signal);
    // With `async` the CLI would pass over the whole answer, the verdict included.
    const { hookSpecificOutput, decision, reason, async, asyncTimeout, ...rest } = output;
    general = general.continue === false ? { ...rest, ...general } : { ...general, ...rest };
    specific = merge(specific, specificOutputOf(output));
    if (specific.permissionDecision === 'deny') return { ...general, hookSpecificOutput: specific };
  }
  if (specific.permissionDecision === 'allow' && !judge.letsHooksAllow) {
    specific = { ...specific, permissionDecision: undefined };
  }
  const asked = readToolCall(input.tool_use_id, input.tool_name, specific.updatedInput ?? input.tool_input);
  const narrowed = await judge.narrow(asked, input);
  specific = { ...specific, updatedInput: narrowed.input ?? specific.updatedInput };
  const call = { ...asked, input: asObject(specific.updatedInput ?? asked.input) };
  const verdict = await judge.judgeInHook(call, input, narrowed.reads);
  if (verdict.action === 'refuse') {
    specific = merge(specific, { permissionDecision: 'deny', permissionDecisionReason: verdict.reason });
  } else if (verdict.action === 'ask') {
    specific = merge(specific, { permissionDecision: 'ask' });
  } else if (judge.isHostTool(call)) {
    // It is judged when it reaches the host. The CLI would refuse it in `dontAsk`, and put it to a model in `auto`.
    specific = merge(specific, { permissionDecision: 'allow' });
  }
  return { ...general, hookSpecificOutput: specific };
}

/** A hook's `hookSpecificOutput`, with the older `decision` field folded in. */
function specificOutputOf(output: JsonObject): JsonObject {
  const specific = asObject(output.hookSpecificOutput);
  if (specific.permissionDecision === 'defer') {
    // The CLI ignores a deferral among parallel calls, and some releases run the call on a resume with no hook.
    const message = "A PreToolUse hook can't 'defer' a call, so it was denied. Wait in onPermission instead.";
    throw new ActiveCliError('unsupported', message);
  }
  checkDecision('PreToolUse', output);
  if (!output.decision) return specific;
  const permissionDecision = output.decision === 'block' ? 'deny' : 'allow';
  return merge(specific, { permissionDecision, permissionDecisionReason: output.reason });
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
