import type { JsonObject } from '@activecli/events';
import { type CodexCall, readCodexCall } from '@activecli/events/codex';
import { asObject, asObjects, asStrings } from '@activecli/events/wire';
import { JsonRpc, type ToolRequest } from '@activecli/session/adapter';

/** The model's questions for the user. They are answered by an approval whose input has `answers`, by question. */
export function questionRequestOf(entry: JsonObject): ToolRequest {
  const { itemId: id, questions } = asObject(entry.params);
  const { detail, ...call } = readCodexCall({ type: 'requestUserInput', id, questions }) as CodexCall;
  const answerWith = (given: JsonObject): JsonObject => {
    const answers = asObjects(questions).map((each) => [
      each.id,
      { answers: asStrings([given[String(each.question)]].flat()) },
    ]);
    return { jsonrpc: '2.0', id: entry.id, result: { answers: Object.fromEntries(answers) } };
  };
  return {
    entry,
    requestId: JsonRpc.keyOf(entry.id),
    call,
    detail,
    approval: answerWith({}),
    approvalWith: ({ answers }) => answerWith(asObject(answers)),
    denial: () => ({ jsonrpc: '2.0', id: entry.id, result: { answers: {} } }),
  };
}
