import { isObject, type JsonObject } from '../json.js';

const isText = (value: unknown): boolean => typeof value === 'string';
const isAbsentOr = (value: unknown, test: (value: unknown) => boolean): boolean => value === undefined || test(value);
const hasText = ({ text }: JsonObject): boolean => isText(text);

/** What each type of update must have beside its id, for a reader to rely on. */
const CHECKS: ReadonlyMap<unknown, (entry: JsonObject) => boolean> = new Map([
  ['prompt', hasText],
  ['text', hasText],
  ['thinking', hasText],
  ['notice', (entry) => hasText(entry) && isText(entry.kind)],
  ['tool_call', isToolCallUpdate],
  ['plan', ({ entries }) => Array.isArray(entries) && entries.every((entry) => isObject(entry) && hasText(entry))],
  ['task', ({ description, summary }) => isAbsentOr(description, isText) && isAbsentOr(summary, isText)],
  ['usage', ({ usage }) => isAbsentOr(usage, isObject)],
  ['turn_end', ({ status, error }) => isText(status) && isAbsentOr(error, isObject)],
]);

/** Whether an entry is an update, as `activecli run --updates` writes them. */
export function isUpdate(entry: JsonObject): boolean {
  // Claude Code's transcripts have `mode` entries of their own.
  if (entry.type === 'mode') return 'mode' in entry && !('sessionId' in entry);
  return isText(entry.id) && CHECKS.get(entry.type)?.(entry) === true;
}

/** Whether an entry has the form of an update, and a type that this release does not know. */
export function isLaterUpdate({ type, id }: JsonObject): boolean {
  return isText(type) && isText(id) && !CHECKS.has(type);
}

function isToolCallUpdate({ name, status, input, inputDelta, output, outputDelta, detail }: JsonObject): boolean {
  const isDetail = (value: unknown): boolean => isObject(value) && isText(value.subject);
  const texts = [name, status, inputDelta, output, outputDelta];
  return texts.every((text) => isAbsentOr(text, isText)) && isAbsentOr(input, isObject) && isAbsentOr(detail, isDetail);
}
