import { asObject, asObjects, asString, type JsonObject } from '../../json.js';
import type { ToolCall } from '../../tool-call.js';
import { otherInputOf } from '../../updates/detail-of.js';
import { diffOf } from '../../updates/diff.js';
import type { FileChange, Question, ToolDetail } from '../../updates/tool-detail.js';

/** What the protocol says of a call beside its input. */
interface KnownOfCall {
  readonly title: string;
  readonly changes: readonly FileChange[];
  readonly exitCode: number | null;
  /** What it asks the user, which only a dialect can tell. */
  readonly questions: readonly Question[] | undefined;
}

/** The words with which agents repeat, in an edit's input, what its diffs show. */
const EDIT_FIELDS = /^(file_?)?(path|name|text)$|^(old|new)_?(text|str|string)$|^(content|diffs?|files)$/i;
const PATH_FIELDS = /^(file_?)?path$/i;

/** One `diff` in a tool call's content. */
export function fileChangeOf({ path, oldText, newText, movedTo, _meta }: JsonObject): FileChange {
  const [before, after] = [asString(oldText) ?? '', asString(newText) ?? ''];
  const { kind } = asObject(_meta);
  const change = kind === 'delete' ? 'delete' : before === '' && kind !== 'modify' ? 'create' : 'update';
  const moved = typeof movedTo === 'string' && ({ change: 'move', movedTo } as const);
  return { path: asString(path) ?? '', change, diff: diffOf(before, after), ...moved };
}

/** One of the `questions` that a dialect gives a call. */
export function questionOf(fields: unknown): Question {
  const { question, header, options, multiple } = asObject(fields);
  const text = (value: unknown): string => asString(value) ?? '';
  return {
    question: text(question),
    header: text(header),
    options: asObjects(options).map(({ label, description }) => ({
      label: text(label),
      description: text(description),
    })),
    multiSelect: multiple === true,
  };
}

/** The protocol fixes a call's kind, title, paths and diffs, but not its input, so that is read by its usual field names. */
export function acpDetailOf(call: ToolCall, known: KnownOfCall): ToolDetail {
  const [detail, shown] = shownOf(call, known);
  const isShown = (name: string): boolean =>
    shown.test(name) || (name === 'title' && call.input.title === detail.subject);
  return { ...detail, ...otherInputOf(call.input, Object.keys(call.input).filter(isShown)) };
}

/** @returns The detail, and the names of the input's fields that it shows. */
function shownOf(
  { kind, input, paths }: ToolCall,
  { title, changes, exitCode, questions }: KnownOfCall,
): [ToolDetail, RegExp] {
  const { command, description, url, plan, prompt } = input;
  const subject = paths.join(' ') || title;
  if (questions !== undefined)
    return [{ type: 'question', subject: questions[0]?.question ?? title, questions }, /^questions$/];
  if (kind === 'edit' || kind === 'delete' || kind === 'move') {
    const sources = paths.filter((path) => !changes.some(({ movedTo }) => movedTo === path));
    const files = sources.map((path) => changes.find((change) => change.path === path) ?? undiffed(path, kind, input));
    const showsAll = files.length > 0 && files.every(({ diff, content }) => diff !== '' || content !== undefined);
    return [{ type: 'edit', subject, files }, showsAll ? EDIT_FIELDS : PATH_FIELDS];
  }
  if (kind === 'execute') {
    const line = asString(command) ?? title;
    const described = typeof description === 'string' && { description };
    const shown = typeof command === 'string' ? /^(command|description)$/ : /^description$/;
    return [{ type: 'command', subject: line, command: line, exitCode, ...described }, shown];
  }
  if (kind === 'read') return [{ type: 'read', subject, paths }, paths.length > 0 ? PATH_FIELDS : /^$/];
  if (kind === 'search') {
    const query = asString(input.pattern) ?? asString(input.query) ?? title;
    const path = asString(input.path) ?? paths[0];
    return [{ type: 'search', subject: query, query, ...(path !== undefined && { path }) }, /^(pattern|query|path)$/];
  }
  if (kind === 'fetch' && typeof url === 'string') return [{ type: 'fetch', subject: url, url }, /^url$/];
  if (kind === 'switch_mode' && typeof plan === 'string') return [{ type: 'plan', subject: title, plan }, /^plan$/];
  const agentType = asString(input.agent_type) ?? asString(input.subagent_type);
  if (agentType === null || typeof prompt !== 'string') return [{ type: 'other', subject: title }, /^$/];
  return [{ type: 'subagent', subject: title, prompt, agentType }, /^(prompt|(sub)?agent_type)$/];
}

function undiffed(path: string, kind: 'edit' | 'delete' | 'move', { content }: JsonObject): FileChange {
  if (kind !== 'edit') return { path, change: kind, diff: '' };
  return typeof content === 'string'
    ? { path, change: 'write', diff: '', content }
    : { path, change: 'update', diff: '' };
}
