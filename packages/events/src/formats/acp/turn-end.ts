import { apiFailureOf } from '../../api-failure.js';
import { asNumber, asObject, isObject, type JsonObject } from '../../json.js';
import type { TurnEndUpdate, TurnError } from '../../updates/update.js';
import { jsonRpcErrorOf } from '../json-rpc-error.js';
import { modelFailureOf } from '../model-failure.js';
import { usageOf } from './usage.js';

const AUTH_REQUIRED = -32000;

/** How the response to `session/prompt` ends its turn. */
export function endingOf(
  response: JsonObject,
  wasCutShort: boolean,
  now: number | null,
): Pick<TurnEndUpdate, 'status' | 'error' | 'usage'> {
  const { stopReason, usage } = asObject(response.result);
  const counted = isObject(usage) ? { usage: usageOf(usage) } : {};
  const errorText = jsonRpcErrorOf(response);
  if (stopReason === 'cancelled' || wasCutShort) return { status: 'interrupted', ...counted };
  if (stopReason === 'end_turn' && errorText === null) return { status: 'completed', ...counted };
  const cause = errorText === null ? causeOfStop(stopReason) : causeOfError(asObject(response.error), errorText, now);
  const message = errorText ?? `stopReason ${JSON.stringify(stopReason)}`;
  return { status: 'failed', error: { code: 'turn_failed', message, ...cause }, ...counted };
}

type Cause = Pick<TurnError, 'reason' | 'apiFailure'>;

function causeOfStop(stopReason: unknown): Cause {
  if (stopReason === 'refusal') return { reason: 'error', apiFailure: { ...apiFailureOf(null), kind: 'refusal' } };
  return { reason: stopReason === 'max_turn_requests' ? 'max_turns' : 'error' };
}

/** Agents give the HTTP status of a failed model call as the error's code. */
function causeOfError({ code, modelFailure }: JsonObject, text: string, now: number | null): Cause {
  const status = asNumber(code) ?? 0;
  const facts = modelFailure ?? (status >= 400 && status < 600 ? { status, text } : null);
  if (isObject(facts)) return { reason: 'api_error', apiFailure: modelFailureOf(facts, now) };
  if (code === AUTH_REQUIRED) return { reason: 'error', apiFailure: { ...apiFailureOf(null), kind: 'sign_in' } };
  return { reason: 'error' };
}
