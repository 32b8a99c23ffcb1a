import type { AbstractEvent, JsonObject } from '@activecli/events';
import { asObject, asObjects, asString } from '@activecli/events/wire';

/** The `update` in a `session/update` notification. */
export function updateOf(message: JsonObject): JsonObject {
  return asObject(asObject(message.params).update);
}

/** The text of a message or thought chunk; `null` if it holds something else, such as an image. */
export function chunkTextOf(message: JsonObject): string | null {
  const content = asObject(updateOf(message).content);
  return content.type === 'text' ? asString(content.text) : null;
}

/** An event class whose `type` and `sessionId` are read from a JSON-RPC message, or from the first of several. */
export function overJsonRpc<Event extends AbstractEvent>(
  Base: new (raw: JsonObject) => Event,
): new (
  raw: JsonObject,
) => Event {
  class JsonRpcEvent extends (Base as new (raw: JsonObject) => AbstractEvent) {
    override get type(): string {
      return asString(updateOf(this.#message).sessionUpdate) ?? asString(this.#message.method) ?? '';
    }

    override get sessionId(): string | null {
      return asString(asObject(this.#message.params).sessionId);
    }

    get #message(): JsonObject {
      return asObjects(this.raw.messages)[0] ?? this.raw;
    }
  }
  return JsonRpcEvent as unknown as new (
    raw: JsonObject,
  ) => Event;
}
