import type { JsonObject, ToolDetail } from '@activecli/events';
import { asObject, asObjects } from '@activecli/events/wire';
import { JsonRpc, type ToolRequest } from '@activecli/session/adapter';

type Answers = Required<Pick<ToolRequest, 'entry' | 'requestId' | 'approval' | 'denial' | 'cancellation'>> &
  Pick<ToolRequest, 'approvalWith'>;

/**
 * The answers to a `session/request_permission`. None picks an "always" option, with which the agent would stop asking
 * or change its mode. The protocol has no room for the reason of a denial.
 *
 * @param detail - Given for an agent that reads that reason, and a question's answers, from an answer's `_meta`.
 */
export function answersTo(entry: JsonObject, detail: ToolDetail | null = null): Answers {
  const options = asObjects(asObject(entry.params).options);
  const answer = (outcome: JsonObject, _meta?: JsonObject): JsonObject => ({
    jsonrpc: '2.0',
    id: entry.id,
    result: { outcome, ...(detail && _meta && { _meta }) },
  });
  const select = (wanted: string, _meta?: JsonObject): JsonObject | null => {
    const option = options.find(({ kind, optionId }) => kind === wanted && typeof optionId === 'string');
    return option === undefined ? null : answer({ outcome: 'selected', optionId: option.optionId }, _meta);
  };
  const cancellation = answer({ outcome: 'cancelled' });
  const denial = (reason: string): JsonObject => select('reject_once', { reason }) ?? cancellation;
  const approvalWith = ({ answers }: JsonObject): JsonObject => select('allow_once', { answers }) ?? cancellation;
  return {
    entry,
    requestId: JsonRpc.keyOf(entry.id),
    approval: select('allow_once'),
    denial,
    cancellation,
    ...(detail?.type === 'question' && { approvalWith }),
  };
}
