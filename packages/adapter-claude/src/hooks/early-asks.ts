import { isDeepStrictEqual } from 'node:util';
import type { JsonObject } from '@activecli/events';
import { asObject, asObjects, asString, PermissionRequestEvent } from '@activecli/events/wire';
import { decisionOf } from '../events/plan-request-event.js';
import type { RunningCli } from '../protocol/running-cli.js';
import type { ToolJudge } from './tool-judge.js';

/** A subagent of any other type comes from a file, whose hooks the CLI does not list. */
const BUILT_IN_AGENTS: readonly unknown[] = [undefined, 'general-purpose', 'Explore', 'Plan'];

const GETTERS = ['subtype', 'agentId', 'toolName', 'input', 'toolUseId', 'kind', 'paths', 'detail'] as const;

/**
 * A `PermissionRequest` hook races the host for each request, and can win. Where there may be one, the host is asked
 * from within `PreToolUse`, whose refusal no hook can undo.
 */
export class EarlyAsks {
  readonly #cli: RunningCli;
  readonly #judge: ToolJudge;
  readonly #waiting = new Map<string | null, (decision: JsonObject) => void>();
  /** By call, an approval that waits for the CLI's own request. */
  readonly #approved = new Map<string | null, { readonly input: unknown; readonly decision: JsonObject }>();

  constructor(cli: RunningCli, judge: ToolJudge) {
    this.#cli = cli;
    this.#judge = judge;
  }

  /** A hook's output, after the host has answered if it would have the CLI ask and a hook might answer instead. */
  async settle(message: JsonObject, output: JsonObject, signal: AbortSignal): Promise<JsonObject> {
    const input = asObject(asObject(message.request).input);
    const specific = asObject(output.hookSpecificOutput);
    const asks = input.hook_event_name === 'PreToolUse' && specific.permissionDecision === 'ask';
    if (!asks || !(await this.#mayBeOverruled(input)) || signal.aborted) return output;
    const request = requestOf(message, input, specific.updatedInput ?? input.tool_input);
    const decision = await new Promise<JsonObject>((resolve) => {
      this.#waiting.set(request.requestId, resolve);
      signal.addEventListener('abort', () => resolve({}));
      this.#cli.host.ask(request, this.#judge.optionsFor(request, request.agentId));
    }).finally(() => this.#waiting.delete(request.requestId));
    if (decision.behavior !== 'allow') {
      const refusal = { permissionDecision: 'deny', permissionDecisionReason: asString(decision.message) ?? '' };
      return { ...output, hookSpecificOutput: { ...specific, ...refusal } };
    }
    // The CLI still asks, so that its user's deny and ask rules have their say.
    const updatedInput =
      Object.keys(asObject(decision.updatedInput)).length > 0 ? decision.updatedInput : request.input;
    this.#approved.set(request.toolUseId, { input: updatedInput, decision });
    return { ...output, hookSpecificOutput: { ...specific, updatedInput } };
  }

  /** Takes the host's answer. @returns Whether it was for a request that was asked early. */
  take(answer: JsonObject, { requestId }: PermissionRequestEvent): boolean {
    this.#waiting.get(requestId)?.(decisionOf(answer));
    return this.#waiting.delete(requestId);
  }

  /** The approval that the host has given this very call; `null` if it has given none. */
  takeApproval({ toolUseId, input }: PermissionRequestEvent): JsonObject | null {
    const approved = this.#approved.get(toolUseId);
    this.#approved.delete(toolUseId);
    return approved !== undefined && isDeepStrictEqual(approved.input, input) ? approved.decision : null;
  }

  /** For when no call is under way. A call that a hook let through leaves its approval behind. */
  forgetApprovals(): void {
    this.#approved.clear();
  }

  /** Asked for each call, since a skill can add a hook at any time. Old releases list none, and show only settings. */
  async #mayBeOverruled({ agent_id, agent_type }: JsonObject): Promise<boolean> {
    const { control, version } = this.#cli;
    if (version.number === null) return false;
    if (agent_id !== undefined && !BUILT_IN_AGENTS.includes(agent_type)) return true;
    const listing = await control.request('get_hooks_listing').catch(() => null);
    if (listing !== null) return asObjects(listing.hooks).some(({ event }) => event === 'PermissionRequest');
    const settings = await control.request('get_settings').catch(() => null);
    const { hooks, enabledPlugins } = asObject(settings?.effective);
    return (
      settings === null ||
      'PermissionRequest' in asObject(hooks) ||
      Object.values(asObject(enabledPlugins)).includes(true)
    );
  }
}

/** A request whose `raw` is the hook's entry, and whose getters are those of the CLI's own request for that call. */
function requestOf(
  message: JsonObject,
  { tool_name, tool_use_id, agent_id }: JsonObject,
  input: unknown,
): PermissionRequestEvent {
  const usual = new PermissionRequestEvent({
    request: { subtype: 'can_use_tool', tool_name, tool_use_id, agent_id, input },
  });
  const values = GETTERS.map((name) => [name, { value: usual[name] }]);
  return Object.defineProperties(new PermissionRequestEvent(message), Object.fromEntries(values));
}
