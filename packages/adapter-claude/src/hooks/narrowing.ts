import type { JsonObject, ToolCall } from '@activecli/events';
import { asString, asStrings } from '@activecli/events/wire';
import {
  findRestrictedFiles,
  hostOfRule,
  restrictionsOf,
  SECRETS_GLOBS,
  type Workspace,
} from '@activecli/session/adapter';
import type { RunningCli } from '../protocol/running-cli.js';

/** They become arguments of one command. Past this, the rules judge the search as a whole. */
const MAX_GLOBS_LENGTH = 20_000;

/** A search that keeps away from what it may not show. */
export interface Narrowed {
  /** The input to run it with; `undefined` if it needs no other. */
  readonly input?: JsonObject;
  /** Set if it passes over every file below its folder that a rule names, so that only this is left to judge. */
  readonly reads?: readonly string[];
}

/** Makes Grep pass over secrets files and those of the host's rules, and WebSearch over denied hosts. */
export async function narrow(cli: RunningCli, call: ToolCall, hookInput: JsonObject): Promise<Narrowed> {
  if (call.toolName === 'Grep') return narrowGrep(cli, call.input, hookInput);
  return call.toolName === 'WebSearch' ? narrowWebSearch(cli, call.input) : {};
}

async function narrowGrep(cli: RunningCli, input: JsonObject, hookInput: JsonObject): Promise<Narrowed> {
  const { gate, rules } = cli.host.options;
  const isGuarded = cli.claude.enforceModes !== false || gate !== null;
  const secrets = isGuarded && hookInput.permission_mode !== 'bypassPermissions' ? SECRETS_GLOBS : [];
  const workspace = restrictionsOf(rules, 'read').length > 0 ? cli.findings?.workspace : undefined;
  const restricted = workspace && (await restrictedBelow(workspace, asString(input.path), asString(hookInput.cwd)));
  const globs = [...secrets, ...(restricted?.globs ?? [])].map((glob) => `!${glob}`);
  // Of several globs the last counts. A file that the call names as its path is searched whatever they say.
  const glob = [asString(input.glob) ?? '', ...globs].join(' ').trim();
  return {
    ...(globs.length > 0 && { input: { ...input, glob } }),
    ...(restricted && { reads: [restricted.folder] }),
  };
}

/** `null` unless the search is of a folder whose restricted files can all be named. */
async function restrictedBelow(
  workspace: Workspace,
  path: string | null,
  cwd: string | null,
): Promise<{ folder: string; globs: string[] } | null> {
  const { disk } = workspace;
  const start = cwd ?? workspace.folder;
  // The CLI trims a path and expands `~`, so such a one is left to the rules.
  if (path !== null && /^[\s~]|\s$/.test(path)) return null;
  const [searched, present] = await Promise.all([
    disk.lookUp(disk.path.resolve(start, path ?? '')),
    disk.lookUp(start),
  ]);
  if (searched?.type !== 'folder') return null;
  // ripgrep sees a file below its own working directory by the path from there.
  const bases = [searched.realPath, present?.realPath ?? start, workspace.folder].sort((a, b) => b.length - a.length);
  const globs = (await findRestrictedFiles(workspace, searched.realPath)).map((file) => {
    const base = bases.find((folder) => workspace.contains(folder, file)) ?? searched.realPath;
    return ['**', ...disk.path.relative(base, file).split(disk.path.sep).map(globOfName)].join('/');
  });
  return globs.join(' ').length > MAX_GLOBS_LENGTH ? null : { folder: searched.realPath, globs };
}

/** The CLI splits its globs at spaces and commas, and has no escape for those. */
function globOfName(name: string): string {
  return name.replace(/[^\w.-]+/g, (run) => (/^[ -~]+$/.test(run) ? '?'.repeat(run.length) : '*'));
}

function narrowWebSearch({ host }: RunningCli, input: JsonObject): Narrowed {
  const denied = (host.options.rules?.deny ?? []).flatMap((rule) => ('fetch' in rule && hostOfRule(rule.fetch)) || []);
  // The API takes only one of the two lists. Under such a rule every search asks, so a person sees the other.
  if (denied.length === 0 || asStrings(input.allowed_domains).length > 0) return {};
  const blocked = [...asStrings(input.blocked_domains), ...denied];
  return { input: { ...input, blocked_domains: [...new Set(blocked)] } };
}
