import { asObject, parseObject } from '@activecli/events/wire';
import type { Workspace } from '@activecli/session/adapter';
import type { ClaudeAdapterOptions } from '../options.js';

export type SettingSource = 'user' | 'project' | 'local';

/** The settings files to load; `undefined` for all three. */
export function settingSourcesFor(
  { trustWorkspace, settingSources }: ClaudeAdapterOptions,
  isTrustedByUser: boolean,
): readonly SettingSource[] | undefined {
  if (trustWorkspace === false) return (settingSources ?? ['user']).filter((source) => source === 'user');
  return settingSources ?? (trustWorkspace || isTrustedByUser ? undefined : ['user']);
}

/** Whether the user has accepted Claude Code's dialog for this repository, or for this folder if it is in none. */
export async function isTrustedByUser(workspace: Workspace): Promise<boolean> {
  const { disk, folder, home, root } = workspace;
  const config = disk.path.resolve(folder, (await disk.variable('CLAUDE_CONFIG_DIR')) ?? home, '.claude.json');
  const projects = asObject(parseObject((await workspace.readText(config)) ?? '')?.projects);
  const keys = [root ?? folder, ...(root === null ? [] : await mainCheckoutOf(workspace, root))];
  const spelt = keys.map((key) => (disk.path.sep === '\\' ? key.replaceAll('\\', '/') : key));
  return spelt.some((key) => asObject(projects[key]).hasTrustDialogAccepted === true);
}

/** A worktree has its repository's trust. Any folder can claim to be one, so the repository must name it too. */
async function mainCheckoutOf(workspace: Workspace, root: string): Promise<string[]> {
  const { basename, dirname, join, resolve } = workspace.disk.path;
  const named = /^gitdir: (.+)/.exec((await workspace.readText(join(root, '.git'))) ?? '')?.[1];
  const entry = named === undefined ? null : await workspace.disk.lookUp(resolve(root, named.trim()));
  if (entry === null) return [];
  const gitFolder = resolve(entry.realPath, '../..');
  const back = (await workspace.readText(join(entry.realPath, 'gitdir')))?.trim() ?? '';
  const namesIt = (await workspace.disk.lookUp(resolve(entry.realPath, back, '..')))?.realPath === root;
  return namesIt && basename(gitFolder) === '.git' ? [dirname(gitFolder)] : [];
}
