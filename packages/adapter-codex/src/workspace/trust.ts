import type { JsonObject } from '@activecli/events';
import { asObject, asString } from '@activecli/events/wire';
import type { Workspace } from '@activecli/session/adapter';

/** The arguments that overrule the user's record of trust for one process. They write nothing. */
export function trustArguments(trustWorkspace: boolean | undefined, folders: readonly string[]): string[] {
  if (trustWorkspace === undefined) return [];
  const level = trustWorkspace ? 'trusted' : 'untrusted';
  return [
    '-c',
    `projects={${folders.map((folder) => `${JSON.stringify(folder)}={trust_level="${level}"}`).join(',')}}`,
  ];
}

/** What Codex's settings say of the workspace: `trusted`, `untrusted`, or `null` if nobody has decided. */
export function trustLevelOf({ projectFolders }: Workspace, config: JsonObject): string | null {
  const levels = projectFolders.map((folder) => asString(asObject(asObject(config.projects)[folder]).trust_level));
  return levels.findLast((level) => level !== null) ?? null;
}

/** The workspace's `.codex` folders that Codex leaves out, from the layers of `config/read`. */
export function unloadedFolders(layers: readonly JsonObject[]): string[] {
  const disabled = layers.filter(({ disabledReason }) => disabledReason);
  return disabled.flatMap(({ name }) => asString(asObject(name).dotCodexFolder) ?? []);
}
