import type { JsonObject, ToolCall, ToolDetail, ToolKind } from '@activecli/events';
import { asString, detailOf, otherInputOf } from '@activecli/events/wire';
import type { DetailedCall } from '../modes/gate.js';
import type { Workspace } from '../workspace/workspace.js';

/** What a tool does, and which fields of its input say to what. */
export interface ToolDefinition {
  /** What the tool does. Modes and rules go by it. */
  readonly kind: ToolKind;
  /**
   * The field with the path or paths that it reads or changes, or a function that gives them all. A relative path
   * starts at the workspace, and `~` is the agent's home. A search with none is of the workspace.
   */
  readonly path?: string | ((input: JsonObject) => readonly string[]);
  /** With `edit`: the field with the file's whole new content. */
  readonly content?: string;
  /** With `move`: the field with the destination. */
  readonly to?: string;
  /** With `execute`: the field with the command line. Default: `command`. */
  readonly command?: string;
  /** With `execute`: the field with the folder in which the command starts. */
  readonly cwd?: string;
  /** With `search`: the field with the regular expression. Without it, the search is taken to show every line. */
  readonly pattern?: string;
  /** With `fetch`: the field with the address. Default: `url`. */
  readonly url?: string;
}

/** A call, as its tool's definition explains it. */
export interface DefinedCall extends DetailedCall {
  readonly cwd: string | undefined;
}

const UNLISTED: ToolDefinition = { kind: 'other' };

/** @param workspace - `null` in a log, whose paths stay as they are spelt. */
export function callOf(
  tools: Readonly<Record<string, ToolDefinition>>,
  given: Omit<ToolCall, 'kind' | 'paths'>,
  workspace: Workspace | null,
): DefinedCall {
  const { toolName, input } = given;
  const tool = (Object.hasOwn(tools, toolName) && tools[toolName]) || UNLISTED;
  const resolved = (paths: readonly string[]): string[] => paths.map((path) => resolvePath(path, workspace));
  const named = typeof tool.path === 'function' ? tool.path(input) : pathsIn(input, tool.path);
  const sources = resolved(named.length === 0 && tool.kind === 'search' ? ['.'] : named);
  const [destination] = resolved(pathsIn(input, tool.to));
  // With half of its paths unknown, a move must not pass for one that stays in the workspace.
  const isHalfKnown = tool.to !== undefined && (destination === undefined || sources.length === 0);
  const paths = isHalfKnown ? [] : sources.concat(destination ?? []);
  const call = { ...given, kind: tool.kind, paths };
  return { ...call, detail: describe(tool, call), cwd: resolved(pathsIn(input, tool.cwd))[0] };
}

function pathsIn(input: JsonObject, field: string | undefined): string[] {
  const values = field === undefined ? [] : [input[field]].flat();
  return values.every((value) => typeof value === 'string' && value !== '') ? (values as string[]) : [];
}

function resolvePath(path: string, workspace: Workspace | null): string {
  // The path check takes an address, and another user's home, to be outside the workspace.
  if (workspace === null || /^(~[^\\/]|[a-z]+:\/\/)/i.test(path)) return path;
  const style = workspace.disk.path;
  const expanded = path.startsWith('~') ? workspace.home + path.slice(1) : path;
  // A `..` stays, since after a link it leads elsewhere than the tidied path does, and the check judges both.
  if (!expanded.split(/[\\/]/).includes('..')) return style.resolve(workspace.folder, expanded);
  return style.isAbsolute(expanded) ? expanded : `${workspace.folder}${style.sep}${expanded}`;
}

function describe(tool: ToolDefinition, call: ToolCall): ToolDetail {
  const { input, paths } = call;
  const { kind, command = 'command', url = 'url', content, pattern, to } = tool;
  const textIn = (field: string | undefined): string | null => (field === undefined ? null : asString(input[field]));
  const without = (...shown: unknown[]): Pick<ToolDetail, 'otherInput'> => otherInputOf(input, shown.map(String));
  const [path, movedTo] = paths;
  const [line, address, text] = [textIn(command), textIn(url), textIn(content)];
  if (kind === 'execute' && line !== null) {
    return { type: 'command', subject: line, command: line, exitCode: null, ...without(command) };
  }
  if (kind === 'fetch' && address !== null) return { type: 'fetch', subject: address, url: address, ...without(url) };
  if (kind === 'edit' && text !== null && paths.length > 0) {
    const files = paths.map((file) => ({ path: file, change: 'write' as const, diff: '', content: text }));
    return { type: 'edit', subject: paths.join(' '), files, ...without(tool.path, content) };
  }
  if (path !== undefined && movedTo !== undefined && to !== undefined && paths.length === 2) {
    const files = [{ path, change: 'move' as const, diff: '', movedTo }];
    return { type: 'edit', subject: `${path} ${movedTo}`, files, ...without(tool.path, to) };
  }
  if (kind === 'search' && path !== undefined && paths.length === 1) {
    const query = textIn(pattern) ?? '';
    return { type: 'search', subject: query, query, path, ...without(tool.path, pattern) };
  }
  return detailOf(call);
}
