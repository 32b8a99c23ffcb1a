import type { JsonObject, ToolCall } from '@activecli/events';
import { asObject, carrying } from '@activecli/events/wire';
import { deferred } from '../deferred.js';
import { requestEventOf } from '../kit/tool-request.js';
import type { Refusal } from '../modes/gate.js';
import type { CallOptions } from './call-judge.js';
import type { Permissions } from './permissions.js';

/**
 * Takes a call of a host's tool past the gate, the rules and, if it must ask, the host. Resolves with the input to run it
 * with, which an approval may have changed, or with why it is refused.
 */
export async function permit(
  permissions: Permissions,
  call: ToolCall,
  options: CallOptions,
  signal: AbortSignal,
): Promise<{ readonly input: JsonObject } | Refusal> {
  const verdict = await permissions.judge(call, options);
  if (verdict.action === 'refuse') return verdict;
  if (verdict.action === 'pass') return call;
  signal.throwIfAborted();

  const requestId = crypto.randomUUID();
  const answerOf = (outcome: string, fields: JsonObject): JsonObject => ({
    hostRequestId: requestId,
    outcome,
    ...fields,
  });
  const request = requestEventOf({
    entry: { type: 'host_tool_request', requestId, ...call },
    requestId,
    call,
    approval: answerOf('approved', {}),
    approvalWith: (input) => answerOf('approved', { input }),
    denial: (reason) => answerOf('denied', { reason }),
  });
  const answer = deferred<JsonObject>();
  signal.addEventListener('abort', () => {
    permissions.withdraw(requestId);
    answer.reject(signal.reason);
  });
  permissions.ask(carrying(request, []), options, {
    outcomeOf: ({ outcome }) => (outcome === 'approved' ? outcome : 'denied'),
    respond: answer.resolve,
  });
  const { outcome, input = call.input, reason } = await answer.promise;
  return outcome === 'approved' ? { input: asObject(input) } : { reason: String(reason) };
}
