import { posix } from 'node:path';
import type { JsonObject } from '@activecli/events';
import { asObject, asString, isObject } from '@activecli/events/wire';
import type { JsonRpc, Workspace } from '@activecli/session/adapter';

/** The profiles that stand in for the sandboxes of the modes. Each extends the user's, so that its limits hold. */
export const OWN_PROFILES = { 'read-only': 'activecli-read', 'workspace-write': 'activecli-write' } as const;

const CAN_WRITE = 'until [ -e "$1" ]; do set -- "$(dirname "$1")"; done; test -w "$1"';

/** The permission profile that the user wrote and chose; `null` for none, or for one that is only a sandbox's name. */
export function usersProfileOf(config: JsonObject): string | null {
  const name = asString(config.default_permissions);
  return name === null || name.startsWith(':') ? null : name;
}

/** The settings that define {@link OWN_PROFILES}. */
export function ownProfilesFor(profile: string, config: JsonObject): JsonObject {
  const offline = { extends: profile, network: { enabled: false } };
  const filesystem = withoutWrites(filesystemOf(profile, asObject(config.permissions), new Set()));
  return {
    [`permissions.${OWN_PROFILES['workspace-write']}`]: offline,
    [`permissions.${OWN_PROFILES['read-only']}`]: { ...offline, filesystem },
  };
}

/** Whether the profile lets each path be written. Codex applies an approved patch whatever it says, so its sandbox is asked. */
export async function allowsWriting(
  rpc: JsonRpc,
  profile: string,
  workspace: Workspace,
  paths: readonly string[],
): Promise<boolean> {
  const { additionalFolders, disk, folder } = workspace;
  for (const path of paths.map((each) => disk.path.resolve(folder, each))) {
    const cwd = [folder, ...additionalFolders].find((each) => workspace.contains(each, path)) ?? folder;
    const command = ['sh', '-c', CAN_WRITE, 'sh', path];
    if ((await rpc.request('command/exec', { command, cwd, permissionProfile: profile })).exitCode !== 0) return false;
  }
  return true;
}

/** The absolute paths that a profile names. @param roots - The folders that its `:workspace_roots` stands for. */
export function limitedPathsOf(profile: string, config: JsonObject, roots: readonly string[]): string[] {
  return Object.entries(filesystemOf(profile, asObject(config.permissions), new Set())).flatMap(([path, access]) => {
    const folders = path === ':workspace_roots' ? roots : [path].filter(posix.isAbsolute);
    const names = isObject(access) ? Object.keys(access) : ['.'];
    return folders.flatMap((folder) => names.map((name) => posix.join(folder, name)));
  });
}

function filesystemOf(name: string | null, profiles: JsonObject, seen: Set<string>): JsonObject {
  if (name === ':workspace') return { ':workspace_roots': { '.': 'write' }, ':tmpdir': 'write', ':slash_tmp': 'write' };
  if (name === null || seen.has(name)) return {};
  const { extends: parent, filesystem } = asObject(profiles[name]);
  const inherited = filesystemOf(asString(parent), profiles, seen.add(name));
  const own = Object.entries(asObject(filesystem)).map(([path, access]) => [
    path,
    isObject(access) ? { ...asObject(inherited[path]), ...access } : access,
  ]);
  return { ...inherited, ...Object.fromEntries(own) };
}

/** The entries that allow writing, made to allow only reading. */
function withoutWrites(entries: JsonObject): JsonObject {
  const changed = Object.entries(entries).flatMap(([path, access]): [string, unknown][] => {
    const tighter = isObject(access) ? withoutWrites(access) : access === 'write' ? 'read' : {};
    return Object.keys(tighter).length > 0 ? [[path, tighter]] : [];
  });
  return Object.fromEntries(changed);
}
