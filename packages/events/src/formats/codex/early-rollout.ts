import { asObjects, asString, type JsonObject } from '../../json.js';
import { textOfParts } from './logged-items.js';

const HEADER_FIELDS: readonly string[] = ['id', 'timestamp', 'instructions', 'git'];
const GENERATED = /^\s*<(environment_context|user_instructions)>/;
const DIRECTORY = /<cwd>(.*)<\/cwd>|^Current working directory: (.*)$/m;

/** Whether an entry marks a rollout from before September 2025: a bare header and bare items, with no counts. */
export function isEarlyRolloutEntry(entry: JsonObject): boolean {
  return entry.record_type === 'state' || isEarlyHeader(entry);
}

/** An entry of any rollout, in the form that later versions write. */
export function toRolloutEntry(entry: JsonObject): JsonObject {
  if ('payload' in entry) return entry;
  if (isEarlyHeader(entry)) return { type: 'session_meta', timestamp: entry.timestamp, payload: entry };
  if (entry.type !== 'message' || entry.role !== 'user') return { type: 'response_item', payload: entry };
  const message = textOfParts(entry.content, '\n');
  if (GENERATED.test(message)) {
    const [, tagged, labelled] = DIRECTORY.exec(message) ?? [];
    return { type: 'turn_context', payload: { cwd: tagged ?? labelled } };
  }
  const images = asObjects(entry.content).flatMap(({ image_url }) => asString(image_url) ?? []);
  return { type: 'event_msg', payload: { type: 'user_message', message, images } };
}

function isEarlyHeader(entry: JsonObject): boolean {
  if (typeof entry.id !== 'string' || typeof entry.timestamp !== 'string' || 'type' in entry) return false;
  return Object.keys(entry).every((field) => HEADER_FIELDS.includes(field));
}
