import type { JsonObject } from '../json.js';
import type { Decoder } from '../updates/decoder.js';
import { isLaterUpdate, isUpdate } from '../updates/is-update.js';
import type { Update } from '../updates/update.js';

/** Passes saved updates through, those of later releases too. */
export class SavedUpdateDecoder implements Decoder {
  decode(entry: JsonObject): readonly Update[] {
    return isLaterUpdate(entry) || isUpdate(entry) ? [entry as unknown as Update] : [];
  }
}
