import { asObject, asObjects, asString, type JsonObject } from '../../json.js';

/** Whether an entry is one that only the Agent Client Protocol has. */
export function isAcpEntry(entry: JsonObject): boolean {
  const [firstChunk] = asObjects(entry.messages);
  if (entry.jsonrpc !== '2.0') return firstChunk?.method === 'session/update';
  const { stopReason, agentCapabilities } = asObject(entry.result);
  const method = asString(entry.method) ?? '';
  return (
    /^(session|_activecli|github\.com\/copilot)\//.test(method) ||
    stopReason !== undefined ||
    agentCapabilities !== undefined
  );
}

/** The `update` in a `session/update` notification. */
export function updateOf(message: JsonObject): JsonObject {
  return asObject(asObject(message.params).update);
}

/** The same notification with another `update`. */
export function withUpdate(message: JsonObject, update: JsonObject): JsonObject {
  return { ...message, params: { ...asObject(message.params), update } };
}

/** A `session/update` notification for the session that a message is about. */
export function asUpdate({ params }: JsonObject, update: JsonObject): JsonObject {
  return { method: 'session/update', params: { sessionId: asObject(params).sessionId, update } };
}

/** The fields of a tool call that a notification or a permission request gives; `null` for any other message. */
export function toolFieldsOf(message: JsonObject): JsonObject | null {
  if (message.method === 'session/request_permission') return asObject(asObject(message.params).toolCall);
  const update = updateOf(message);
  return update.sessionUpdate === 'tool_call' || update.sessionUpdate === 'tool_call_update' ? update : null;
}

/** The same notification or permission request, with these fields laid over those of its tool call. */
export function withToolFields(message: JsonObject, fields: JsonObject): JsonObject {
  const toolCall = { ...toolFieldsOf(message), ...fields };
  if (message.method !== 'session/request_permission') return withUpdate(message, toolCall);
  return { ...message, params: { ...asObject(message.params), toolCall } };
}

/** Whether a tool call with this status has ended. */
export function isFinal(status: unknown): boolean {
  return status === 'completed' || status === 'failed' || status === 'denied' || status === 'interrupted';
}

/** The text of a chunk of that type; `null` for any other message, and for a chunk that holds no text. */
export function chunkTextOf(message: JsonObject, type: string): string | null {
  const { sessionUpdate, content } = updateOf(message);
  return sessionUpdate === type && asObject(content).type === 'text' ? asString(asObject(content).text) : null;
}

/** The text in a tool call's `content`, that of embedded resources included. */
export function contentTextOf(content: unknown): string {
  return asObjects(content)
    .map((item) => asObject(item.content))
    .flatMap((block) => asString(block.text) ?? asString(asObject(block.resource).text) ?? [])
    .join('\n');
}
