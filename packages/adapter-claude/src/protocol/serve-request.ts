import type { JsonObject } from '@activecli/events';
import { asObject, asString, PermissionRequestEvent } from '@activecli/events/wire';
import { ActiveCliError } from '@activecli/session';
import { decisionOf, PlanRequestEvent } from '../events/plan-request-event.js';
import { QuestionRequestEvent } from '../events/question-request-event.js';
import type { LiveSettings } from '../settings/live-settings.js';
import type { ConnectionParts } from './connection-parts.js';

/** Answers a `control_request` of the CLI's. Only a request for permission reaches the host as an event. */
export function serveRequest(parts: ConnectionParts, message: JsonObject): void {
  const { cli, hooks, mcp, transcript, turns } = parts;
  const requestId = asString(message.request_id);
  const request = asObject(message.request);
  if (requestId === null) {
    cli.host.reportError(new ActiveCliError('protocol_error', 'Claude Code sent a request with no id to answer to.'));
  } else if (request.subtype === 'can_use_tool') {
    askPermission(parts, requestId, message);
  } else if (request.subtype === 'hook_callback') {
    transcript.onHook(asObject(request.input));
    const origin = turns.originOfCall(asObject(request.input).agent_id);
    const answer = async (signal: AbortSignal): Promise<JsonObject> => {
      await parts.meter.beforeHook(asObject(request.input));
      signal.throwIfAborted();
      const output = await parts.earlyAsks.settle(message, await hooks.serve(request, signal), signal);
      parts.denials.addIfRefused(asObject(request.input), output);
      return output;
    };
    void cli.control.serve(requestId, answer, origin);
  } else if (request.subtype === 'mcp_message') {
    void cli.control.serve(requestId, (signal) => mcp.serve(request, signal));
  } else if (request.subtype === 'elicitation' && typeof request.message === 'string') {
    void cli.control.serve(requestId, (signal) => mcp.elicit(request, signal));
  } else {
    cli.control.refuse(requestId, `This host does not serve ${request.subtype} requests.`);
  }
}

function askPermission(
  { cli, denials, earlyAsks, judge, settings }: ConnectionParts,
  requestId: string,
  message: JsonObject,
): void {
  const EventClass = [PlanRequestEvent, QuestionRequestEvent].find((candidate) => candidate.matches(message));
  const request = new (EventClass ?? PermissionRequestEvent)(message);
  const origin = {
    ...judge.optionsFor(request, request.agentId),
    needsPerson: needsPerson(request, settings),
    isOneOff: asObject(message.request).suppress_always_allow_rule === true,
  };
  const approval = earlyAsks.takeApproval(request);
  // Only the CLI's own request for a plan or a question can take a mode or answers.
  if (approval !== null && !origin.needsPerson && EventClass === undefined) {
    void cli.control.serve(requestId, async () => approval, origin);
    return;
  }
  const refusal = judge.recheck(request, origin);
  if (refusal === null) {
    cli.host.ask(request, origin);
    return;
  }
  const decide = async (signal: AbortSignal): Promise<JsonObject | null> => {
    const reason = await refusal;
    if (reason !== null) {
      denials.add(request.toolUseId);
      return decisionOf(request.deny(reason));
    }
    if (!signal.aborted) cli.host.ask(request, origin);
    return null;
  };
  void cli.control.serve(requestId, decide, origin);
}

/** Plans and questions are marked as for a person too, but by no rule of the user's. */
function needsPerson({ raw, kind, toolName }: PermissionRequestEvent, settings: LiveSettings): boolean {
  const request = asObject(raw.request);
  const hasRule = request.decision_reason_type === 'rule' || request.matched_ask_rule !== undefined;
  if (hasRule && settings.mayAskByUsersRule(toolName)) return true;
  const marks = [request.requires_user_interaction, request.auto_mode_unchecked];
  return marks.includes(true) && kind !== 'think' && kind !== 'switch_mode';
}
