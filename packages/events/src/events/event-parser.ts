import { type JsonObject, parseObject } from '../json.js';
import type { AbstractEvent } from './abstract-event.js';
import { AssistantEvent } from './assistant-event.js';
import { GenericEvent } from './generic-event.js';
import { PermissionRequestEvent } from './permission-request-event.js';
import { ResultEvent } from './result-event.js';
import { SystemEvent } from './system-event.js';
import { TextDeltaEvent } from './text-delta-event.js';
import { UserEvent } from './user-event.js';

/** Turns Claude Code's entries into events. */
export class EventParser {
  /** The event on a line. A line that is not a JSON object is expected noise, and gives `null`. */
  parse(line: string): AbstractEvent | null {
    const raw = parseObject(line);
    return raw === null ? null : this.classify(raw);
  }

  /** The event for an entry that is already parsed. */
  classify(raw: JsonObject): AbstractEvent {
    if (TextDeltaEvent.matches(raw)) return new TextDeltaEvent(raw);
    if (AssistantEvent.matches(raw)) return new AssistantEvent(raw);
    if (UserEvent.matches(raw)) return new UserEvent(raw);
    if (SystemEvent.matches(raw)) return new SystemEvent(raw);
    if (ResultEvent.matches(raw)) return new ResultEvent(raw);
    if (PermissionRequestEvent.matches(raw)) return new PermissionRequestEvent(raw);
    return new GenericEvent(raw);
  }
}
