import { asObject, asObjects, asString, type JsonObject } from '../../json.js';

/** A rollout's item, or one of `codex exec --json`, in the shape in which the app server gives it. */
export function toAppServerItem(logged: JsonObject): JsonObject {
  const item = withCamelCaseKeys(logged);
  const [type, status] = [item.type, item.status].map((word) => camelCase(asString(word) ?? ''));
  const common = { ...item, type, status };
  switch (type) {
    case 'userMessage':
      return { ...common, content: asObjects(item.content).map(toAppServerPart) };
    case 'agentMessage':
      return { ...common, text: item.text ?? textOfParts(item.content, '') };
    case 'reasoning':
      return { ...common, summary: item.summaryText ?? [item.text], content: item.rawContent };
    case 'commandExecution':
      return { ...common, cwd: pathOf(item.cwd) };
    case 'fileChange':
      return { ...common, changes: changesOf(item.changes) };
    case 'collabToolCall':
    case 'collabAgentToolCall':
      return { ...common, type: 'collabAgentToolCall', tool: camelCase(asString(item.tool) ?? '') };
    default:
      return common;
  }
}

/** A logged turn's `error`, in the shape in which the app server gives it. */
export function toAppServerError({ message, codex_error_info: info }: JsonObject): JsonObject {
  if (typeof info === 'string') return { message, codexErrorInfo: camelCase(info) };
  const cases = Object.entries(asObject(info)).map(([word, fields]) => [
    camelCase(word),
    withCamelCaseKeys(asObject(fields)),
  ]);
  return { message, codexErrorInfo: Object.fromEntries(cases) };
}

/** The text of a string, or of a list of parts. */
export function textOfParts(content: unknown, separator: string): string {
  const texts = asObjects(content).flatMap(({ text }) => asString(text) ?? []);
  return asString(content) ?? texts.join(separator);
}

function toAppServerPart(part: JsonObject): JsonObject {
  return { ...part, type: camelCase(asString(part.type) ?? '') };
}

/** `exec` gives a list, whose kinds may be bare words. A rollout gives an object with the paths as its keys. */
function changesOf(changes: unknown): JsonObject[] {
  if (Array.isArray(changes)) {
    return asObjects(changes).map((each) =>
      typeof each.kind === 'string' ? { ...each, kind: { type: each.kind } } : each,
    );
  }
  return Object.keys(asObject(changes))
    .sort()
    .map((path) => {
      const { type, content, unified_diff, move_path = null } = asObject(asObject(changes)[path]);
      const diff = asString(content) ?? asString(unified_diff) ?? '';
      if (type !== 'update') return { path, kind: { type: type ?? null }, diff };
      return {
        path,
        kind: { type, move_path },
        diff: typeof move_path === 'string' ? `${diff}\n\nMoved to: ${move_path}` : diff,
      };
    });
}

/** A rollout gives a command's directory as a `file:` URL. */
function pathOf(directory: unknown): string {
  const text = asString(directory) ?? '';
  if (!text.startsWith('file://')) return text;
  const path = text.replace(/^file:\/\/(\/(?=[A-Za-z]:))?/, '');
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

function withCamelCaseKeys(fields: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [camelCase(name), value]));
}

function camelCase(name: string): string {
  return name
    .replace(/^[A-Z]/, (first) => first.toLowerCase())
    .replace(/_([a-z])/g, (_, next: string) => next.toUpperCase());
}
