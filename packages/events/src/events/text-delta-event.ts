import { asObject, asString, type JsonObject } from '../json.js';
import { GenericEvent } from './generic-event.js';

/** A chunk of text as it is generated. The whole block follows as an `AssistantEvent`. */
export class TextDeltaEvent extends GenericEvent {
  /** Whether an entry is of this class. */
  static matches(raw: JsonObject): boolean {
    return raw.type === 'stream_event' && deltaOf(raw).type === 'text_delta';
  }

  /** The new characters. */
  get text(): string {
    return asString(deltaOf(this.raw).text) ?? '';
  }
}

function deltaOf(raw: JsonObject): JsonObject {
  return asObject(asObject(raw.event).delta);
}
