import type { JsonObject } from '@activecli/events';
import { asObject, asObjects } from '@activecli/events/wire';
import { JsonRpc, type ToolRequest } from '@activecli/session/adapter';

type Answers = Required<Pick<ToolRequest, 'entry' | 'requestId' | 'approval' | 'denial' | 'cancellation'>>;

/**
 * The answers to a `session/request_permission`. None picks an "always" option, with which the agent would stop asking
 * or change its mode. The protocol has no room for the reason of a denial.
 */
export function answersTo(entry: JsonObject): Answers {
  const options = asObjects(asObject(entry.params).options);
  const answer = (outcome: JsonObject): JsonObject => ({ jsonrpc: '2.0', id: entry.id, result: { outcome } });
  const select = (wanted: string): JsonObject | null => {
    const option = options.find(({ kind, optionId }) => kind === wanted && typeof optionId === 'string');
    return option === undefined ? null : answer({ outcome: 'selected', optionId: option.optionId });
  };
  const cancellation = answer({ outcome: 'cancelled' });
  const denial = (): JsonObject => select('reject_once') ?? cancellation;
  return { entry, requestId: JsonRpc.keyOf(entry.id), approval: select('allow_once'), denial, cancellation };
}
