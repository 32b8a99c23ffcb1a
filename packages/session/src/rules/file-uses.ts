import { asString } from '@activecli/events/wire';
import { changesFiles, type DetailedCall, onlyLooks } from '../modes/gate.js';

/** What a call does with one path. */
export interface FileUse {
  readonly access: 'read' | 'edit';
  /** `null` for a path that only a run would tell. */
  readonly path: string | null;
  /** Whether the path has wildcards, which the shell expands. */
  readonly isGlob?: boolean;
  /** Whether it counts only if something is there, since the word may be no path at all. */
  readonly mustExist?: boolean;
  /** If the files below it are used too: all of them, or those whose lines a search shows. */
  readonly below?: 'all' | Search | undefined;
}

/** A search of the lines of many files. */
export interface Search {
  readonly patterns: readonly string[];
  /** If there are any, only files with such names are searched. */
  readonly only: readonly string[];
  /** Files with such names are passed over. */
  readonly except: readonly string[];
}

/** Searches that give names, and no line of a file. */
const LISTS_NAMES = /^(glob|ls|list|list_dir(ectory)?|find|toolsearch)$/i;

/** What a tool other than the shell does with files. @param isExamined - Whether its adapter has said what it reads. */
export function usesOfTool(call: DetailedCall, isExamined: boolean): FileUse[] {
  const { kind, toolName, input, detail } = call;
  const files = detail.type === 'edit' ? detail.files : [];
  const shown = detail.type === 'read' ? detail.paths : detail.type === 'search' ? (detail.path ?? []) : [];
  const paths = [...new Set([call.paths, shown, ...files.map(({ path, movedTo }) => [path, movedTo ?? path])].flat())];
  if (changesFiles(kind)) {
    if (paths.length === 0) return [{ access: 'edit', path: null }];
    // A change shows the lines around it, and a move gives a file a name that no rule knows.
    const seen = files.filter(({ change }) => change === 'update' || change === 'move').map(({ path }) => path);
    return [
      ...paths.map((path): FileUse => ({ access: 'edit', path, below: 'all' })),
      ...(kind === 'move' ? paths : seen).map(
        (path): FileUse => ({ access: 'read', path, mustExist: true, below: 'all' }),
      ),
    ];
  }
  if (!onlyLooks(kind)) return [];
  if (kind === 'read' || isExamined || LISTS_NAMES.test(toolName)) {
    const isUntold =
      kind === 'read' && paths.length === 0 && !isExamined && /^(read|view)(_?(many_)?files?)?$/i.test(toolName);
    return isUntold ? [{ access: 'read', path: null }] : paths.map((path) => ({ access: 'read', path }));
  }
  const filter = asString(input.glob ?? input.include);
  const below = searchOf([asString(input.pattern) ?? asString(input.query) ?? ''], filter === null ? [] : [filter]);
  return (paths.length > 0 ? paths : ['.']).map((path) => ({ access: 'read', path, below }));
}

/** @param filters - Globs of names, where `!` excludes. They count only if all are simple, and of one kind. */
export function searchOf(patterns: readonly string[], filters: readonly string[]): Search {
  const names = filters.map((filter) => /^!?(?:\*\*\/)?((?:[\w*.-]|\{[\w.,-]+\})+)$/.exec(filter)?.[1] ?? '');
  const excluding = filters.filter((filter) => filter.startsWith('!')).length;
  const known = names.includes('') ? [] : names;
  return { patterns, only: excluding === 0 ? known : [], except: excluding === filters.length ? known : [] };
}
