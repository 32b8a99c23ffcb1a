import { apiFailureOf } from '../../api-failure.js';
import { asNumber, asObject, isObject, type JsonObject } from '../../json.js';
import type { TurnEndUpdate, TurnError } from '../../updates/update.js';
import type { Usage } from '../../usage.js';
import { jsonRpcErrorOf } from '../json-rpc-error.js';

const AUTH_REQUIRED = -32000;

/** How the response to `session/prompt` ends its turn. */
export function endingOf(
  response: JsonObject,
  wasCutShort: boolean,
): Pick<TurnEndUpdate, 'status' | 'error' | 'usage'> {
  const { stopReason, usage } = asObject(response.result);
  const counted = isObject(usage) ? { usage: usageOf(usage) } : {};
  const errorText = jsonRpcErrorOf(response);
  if (stopReason === 'cancelled' || wasCutShort) return { status: 'interrupted', ...counted };
  if (stopReason === 'end_turn' && errorText === null) return { status: 'completed', ...counted };
  const cause = errorText === null ? causeOfStop(stopReason) : causeOfError(asObject(response.error));
  const message = errorText ?? `stopReason ${JSON.stringify(stopReason)}`;
  return { status: 'failed', error: { code: 'turn_failed', message, ...cause }, ...counted };
}

type Cause = Pick<TurnError, 'reason' | 'apiFailure'>;

function causeOfStop(stopReason: unknown): Cause {
  if (stopReason === 'refusal') return { reason: 'error', apiFailure: { ...apiFailureOf(null), kind: 'refusal' } };
  return { reason: stopReason === 'max_turn_requests' ? 'max_turns' : 'error' };
}

/** Agents give the HTTP status of a failed model call as the error's code. */
function causeOfError({ code, isFromModel }: JsonObject): Cause {
  const status = asNumber(code) ?? 0;
  if (status >= 400 && status < 600) return { reason: 'api_error', apiFailure: apiFailureOf(status) };
  if (code === AUTH_REQUIRED) return { reason: 'error', apiFailure: { ...apiFailureOf(null), kind: 'sign_in' } };
  return isFromModel === true ? { reason: 'api_error', apiFailure: apiFailureOf(null) } : { reason: 'error' };
}

/** Agents differ on whether input includes cached tokens, and output includes thought. The total tells which. */
function usageOf(usage: JsonObject): Usage {
  const count = (field: string): number => asNumber(usage[field]) ?? 0;
  const [cacheReadTokens, cacheCreationTokens] = [count('cachedReadTokens'), count('cachedWriteTokens')];
  const [cached, thought] = [cacheReadTokens + cacheCreationTokens, count('thoughtTokens')];
  const countedApart = count('totalTokens') - count('inputTokens') - count('outputTokens');
  const thoughtApart = countedApart >= thought && countedApart !== cached ? thought : 0;
  const cachedInInput = countedApart === thoughtApart ? cached : 0;
  return {
    inputTokens: Math.max(0, count('inputTokens') - cachedInInput),
    outputTokens: count('outputTokens') + thoughtApart,
    cacheReadTokens,
    cacheCreationTokens,
  };
}
