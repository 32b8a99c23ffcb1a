import { asString, type JsonObject } from '../../json.js';

/** Begins the id of a reply that the host wrote into a new conversation. */
export const SEEDED_ID_PREFIX: string = 'msg_seeded_';

/**
 * Goes before the name of a tool in such a reply, if it could be one of the CLI's own. On a resume the CLI would
 * otherwise read each file that an `Edit` or a `Write` names, and tell the model of changes to it.
 */
export const SEEDED_TOOL_PREFIX: string = 'earlier_';

export function isSeeded(message: JsonObject): boolean {
  return asString(message.id)?.startsWith(SEEDED_ID_PREFIX) === true;
}
