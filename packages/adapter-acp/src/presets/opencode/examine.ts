import type { ToolCall } from '@activecli/events';
import { asObject, asString } from '@activecli/events/wire';
import { type Examination, parseShellLine, pathsReadBy, type Workspace } from '@activecli/session/adapter';
import { actionFor, patternsFor, type Rule } from './rules.js';

export const INSTRUCTION_FILES: readonly string[] = ['AGENTS.md', 'CLAUDE.md', 'CONTEXT.md'];

/** The rules that a request is tried against. */
export interface KnownRules {
  /** The user's, of which opencode itself applies those that deny. */
  readonly users: readonly Rule[];
  /** Those of a workspace that opencode does not load. */
  readonly projects: readonly Rule[];
  /** Whether it asks only for the host's rules, so that what the user's allow is approved. */
  readonly approvesAsUser: boolean;
}

/** What the rules make of a request, and what it reads. */
export async function examine(
  workspace: Workspace,
  { users, projects, approvesAsUser }: KnownRules,
  call: ToolCall,
): Promise<Examination> {
  // Only a rule of the user's makes it ask about a folder.
  const folders = call.toolName === 'bash' ? call.input.directories : call.input.parentDir;
  if (folders !== undefined) return { needsPerson: true };
  const permission = permissionOf(call);
  const subjects = await subjectsOf(workspace, call);
  const says = (rules: readonly Rule[], action: string): boolean =>
    subjects?.some((subject) => actionFor(rules, permission, subject) === action) ?? false;
  const all = [...users, ...projects];
  const isInDoubt = subjects === null && all.some(({ action }) => action !== 'allow');
  return {
    refusal: says(projects, 'deny') ? "The workspace's settings for opencode deny this." : undefined,
    needsPerson: isInDoubt || says(users, 'ask') || says(projects, 'ask'),
    isAllowed: approvesAsUser && (await isAllowedBy(users, call, subjects)),
    reads: await readsOf(workspace, call),
  };
}

/** opencode matches a command as it is written, which its words tell only if it is plain. */
async function isAllowedBy(rules: readonly Rule[], call: ToolCall, subjects: string[] | null): Promise<boolean> {
  const permission = permissionOf(call);
  if (call.kind === 'read' || call.kind === 'search' || !subjects?.length) return false;
  if (!subjects.every((subject) => actionFor(rules, permission, subject) === 'allow')) return false;
  if (call.kind !== 'execute' || patternsAllowAll(rules, permission)) return true;
  return (await parseShellLine(asString(call.input.command) ?? ''))?.isPlain === true;
}

function patternsAllowAll(rules: readonly Rule[], permission: string): boolean {
  return Object.values(asObject(patternsFor(rules, permission, 'ask', 'allow'))).every((action) => action === 'allow');
}

function permissionOf({ kind, toolName }: ToolCall): string {
  return kind === 'edit' || kind === 'delete' || kind === 'move' ? 'edit' : toolName;
}

/** What opencode tries a rule's pattern on; `null` for a command that can't be parsed. */
async function subjectsOf({ disk, folder, root }: Workspace, call: ToolCall): Promise<string[] | null> {
  const { kind, input, paths } = call;
  if (kind === 'execute') {
    return (await parseShellLine(asString(input.command) ?? ''))?.commands.map((words) => words.join(' ')) ?? null;
  }
  if (kind !== 'read' && permissionOf(call) !== 'edit')
    return [asString(input.url ?? input.pattern ?? input.query) ?? '*'];
  const top = root ?? disk.path.parse(folder).root;
  return paths.map((path) => disk.path.relative(top, disk.path.resolve(folder, path)).replaceAll('\\', '/'));
}

async function readsOf(
  workspace: Workspace,
  { kind, toolName, input, paths }: ToolCall,
): Promise<string[] | undefined> {
  if (kind === 'read') {
    return paths.length === 0
      ? undefined
      : [...(await pathsReadBy(workspace, { paths })), ...(await linksBeside(workspace, paths))];
  }
  if (!['grep', 'glob', 'list'].includes(toolName) || kind !== 'search') return undefined;
  const patterns = toolName === 'grep' ? [asString(input.pattern) ?? ''] : [];
  return pathsReadBy(workspace, { paths: paths.length > 0 ? paths : [workspace.folder], patterns });
}

/** With a file, opencode sends the instruction files of the subfolders that hold it. These are the ones that lead out. */
async function linksBeside(workspace: Workspace, paths: readonly string[]): Promise<string[]> {
  const { dirname, resolve } = workspace.disk.path;
  const upFrom = (folder: string): string[] =>
    folder !== workspace.folder && workspace.contains(workspace.folder, folder)
      ? [folder, ...upFrom(dirname(folder))]
      : [];
  const folders = paths.flatMap((path) => upFrom(dirname(resolve(workspace.folder, path))));
  const files = await workspace.existing(folders, INSTRUCTION_FILES);
  const leadOut = await Promise.all(files.map((file) => workspace.leadsOut(file, workspace.folder)));
  return files.filter((_, index) => leadOut[index]);
}
