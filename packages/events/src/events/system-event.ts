import { asString, type JsonObject } from '../json.js';
import { AbstractEvent } from './abstract-event.js';

/** The CLI speaking about itself rather than about the conversation. */
export class SystemEvent extends AbstractEvent {
  /** Whether an entry is of this class. */
  static matches(raw: JsonObject): boolean {
    return raw.type === 'system';
  }

  /** What the entry is about, such as `init`, `status` or `compact_boundary`. */
  get subtype(): string | null {
    return asString(this.raw.subtype);
  }

  /** The permission mode that the entry announces, in the CLI's own spelling. */
  reportedPermissionFlag(): string | null {
    return asString(this.raw.permissionMode);
  }
}
