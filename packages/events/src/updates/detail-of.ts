import { asObjects, asString, type JsonObject } from '../json.js';
import type { ToolCall } from '../tool-call.js';
import type { FileChange, Question, ToolDetail } from './tool-detail.js';

const SUBJECT_FIELDS: readonly string[] = ['command', 'pattern', 'url', 'query', 'skill', 'description', 'title'];

/** The detail of a tool that its format has no knowledge of, from its kind, its paths and the usual field names. */
export function detailOf({ kind, input, paths }: ToolCall): ToolDetail {
  const { command, url } = input;
  if (kind === 'execute' && typeof command === 'string') {
    return { type: 'command', subject: command, command, exitCode: null, ...otherInputOf(input, ['command']) };
  }
  if (kind === 'fetch' && typeof url === 'string') {
    return { type: 'fetch', subject: url, url, ...otherInputOf(input, ['url']) };
  }
  const subject = paths.join(' ');
  if ((kind === 'edit' || kind === 'delete') && paths.length > 0) {
    const files = paths.map((path): FileChange => ({ path, change: kind === 'edit' ? 'update' : kind, diff: '' }));
    return { type: 'edit', subject, files, ...otherInputOf(input, []) };
  }
  if (kind === 'read' && paths.length > 0) return { type: 'read', subject, paths, ...otherInputOf(input, []) };
  const named = SUBJECT_FIELDS.map((field) => asString(input[field])).find((value) => value !== null);
  return { type: 'other', subject: named ?? subject, ...otherInputOf(input, []) };
}

/** A detail's `otherInput`, to be spread into it: the input without the fields that the detail shows. */
export function otherInputOf(input: JsonObject, shown: readonly string[]): Pick<ToolDetail, 'otherInput'> {
  const others = Object.keys(input).filter((field) => !shown.includes(field));
  return others.length === 0 ? {} : { otherInput: Object.fromEntries(others.map((field) => [field, input[field]])) };
}

/** Reads a question for the user, in the shape that Claude Code and Codex share. */
export function readQuestion(entry: JsonObject): Question {
  return {
    question: asString(entry.question) ?? '',
    header: asString(entry.header) ?? '',
    options: asObjects(entry.options).map((option) => ({
      label: asString(option.label) ?? '',
      description: asString(option.description) ?? '',
    })),
    multiSelect: entry.multiSelect === true,
  };
}
