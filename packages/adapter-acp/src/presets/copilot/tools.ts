import type { JsonObject, ToolCall, ToolKind } from '@activecli/events';
import { asObject, asObjects, asString, asStrings } from '@activecli/events/wire';
import { type Examination, pathsReadBy, type Workspace } from '@activecli/session/adapter';
import type { HeldCall } from './held-calls.js';

/** The tools that any rule may be about. Its own word for a kind differs with the model's name for the tool. */
const KINDS: ReadonlyMap<string, ToolKind> = new Map([
  ['view', 'read'],
  ['grep', 'search'],
  ['rg', 'search'],
  ['glob', 'search'],
  ['bash', 'execute'],
  ['create', 'edit'],
  ['edit', 'edit'],
  ['apply_patch', 'edit'],
  ['web_fetch', 'fetch'],
  ['web_search', 'fetch'],
]);

/** Fields that its shell ignores, and by which a model could mislead a rule. */
const FOLDERS = /^(cwd|workdir|dir_path)$/;
const PATCHED_FILE = /^\s*\*\*\* (?:(?:Add|Update|Delete) File|Move to):(.+)$/gm;

/** A call as the protocol describes one. */
export interface CallFields extends JsonObject {
  readonly kind: ToolKind | undefined;
  readonly rawInput: JsonObject;
  readonly locations: readonly { readonly path: string }[];
}

/**
 * Describes a call from its hook's input. The kind is `undefined` for a tool that is not known to touch anything.
 * @param announced - What Copilot CLI has said of the call, which is all there is for a tool that is new.
 */
export function fieldsOf({ disk }: Workspace, held: HeldCall, announced: JsonObject): CallFields {
  const { toolName: name, cwd } = held;
  const input = typeof held.input === 'string' ? { input: held.input } : asObject(held.input);
  const located = asObjects(announced.locations).map(({ path }) => path);
  const kind = KINDS.get(name) ?? (announced.kind === 'read' && located.length > 0 ? 'read' : undefined);
  const patched = [...(asString(input.input) ?? '').matchAll(PATCHED_FILE)].map(([, path]) => path?.trim());
  const named = name === 'apply_patch' ? patched : kind === 'search' ? searchedBy(input) : [input.path];
  const paths = kind === 'execute' || kind === 'fetch' ? [] : asStrings(KINDS.has(name) ? named : located);
  return {
    name,
    kind,
    rawInput: Object.fromEntries(Object.entries(input).filter(([field]) => kind !== 'execute' || !FOLDERS.test(field))),
    locations: paths.map((path) => ({ path: disk.path.isAbsolute(path) ? path : disk.path.resolve(cwd, path) })),
  };
}

/** It takes `path` for `paths`, and the working directory for neither. */
function searchedBy({ paths, path }: JsonObject): unknown[] {
  const listed = asStrings([paths].flat());
  return [...(listed.length === 0 && paths !== undefined ? ['.'] : listed), path];
}

/** Whether a call looks at files, which Copilot CLI would do unasked. */
export function looks({ kind }: CallFields): boolean {
  return kind === 'read' || kind === 'search';
}

/** A path that is not there as it is written, and that the tool may take for another, as it does `~/key`. */
export async function findUnclearPath({ disk }: Workspace, { locations }: CallFields): Promise<string | undefined> {
  const odd = locations.map(({ path }) => path).filter((path) => /[^\w./-]|\.\./.test(path));
  const entries = await Promise.all(odd.map((path) => disk.lookUp(path)));
  return odd[entries.indexOf(null)];
}

/** It ignores `--add-dir` here, and asks about each path outside the working directory. Only a held search asks as one. */
export async function examineReads(
  workspace: Workspace,
  { kind, toolName, input, paths }: ToolCall,
): Promise<Examination> {
  if (kind === 'read' && paths.length > 0) return { reads: await pathsReadBy(workspace, { paths }) };
  if (kind !== 'search' || KINDS.get(toolName) !== 'search') return {};
  const patterns = toolName === 'glob' ? [] : [asString(input.pattern) ?? ''];
  return { reads: await pathsReadBy(workspace, { paths: paths.length > 0 ? paths : [workspace.folder], patterns }) };
}
