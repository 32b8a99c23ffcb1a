import type { JsonObject } from '@activecli/events';
import { parseObject } from '@activecli/events/wire';
import { ActiveCliError } from '@activecli/session';
import type { Workspace } from '@activecli/session/adapter';
import type { Site } from '../../agent-profile.js';
import { parseSettings, readSettings } from '../agent-files.js';
import { mergeSettings } from './rules.js';

const NAMES: readonly string[] = ['opencode.json', 'opencode.jsonc'];
const MANAGED: readonly string[] = ['/etc/opencode', '/Library/Application Support/opencode'];

/** The settings that the host or the user has put in `OPENCODE_CONFIG_CONTENT`. @throws `invalid_option` */
export async function inlineSettings({ variable }: Site): Promise<JsonObject> {
  const content = await variable('OPENCODE_CONFIG_CONTENT');
  const settings = content === undefined ? {} : parseObject(content);
  if (settings !== null) return settings;
  const message = 'OPENCODE_CONFIG_CONTENT must hold a JSON object with no comments, so that the preset can add to it.';
  throw new ActiveCliError('invalid_option', message);
}

/** The workspace's settings files, in the order in which opencode loads them. */
export async function projectFiles(workspace: Workspace): Promise<string[]> {
  const folders = searchedFolders(workspace);
  const nested = NAMES.map((name) => `.opencode/${name}`);
  return [...(await workspace.existing(folders, NAMES)), ...(await workspace.existing(folders.toReversed(), nested))];
}

/** The workspace's plugins, and those of its settings files that name any. */
export async function pluginFiles(workspace: Workspace, files: readonly string[]): Promise<string[]> {
  const folders = await workspace.existing(searchedFolders(workspace), ['.opencode/plugin', '.opencode/plugins']);
  const scripts = await Promise.all(folders.map((folder) => workspace.disk.find(folder, ['*.js', '*.ts'], 1)));
  const texts = await Promise.all(files.map((file) => workspace.readText(file)));
  // JSON can spell a letter of the key as an escape.
  return [...scripts.flat(), ...files.filter((_, index) => /"plugins?"|\\u00[67]/.test(texts[index] ?? ''))];
}

/** Outside a repository, opencode looks in every folder above. */
export function searchedFolders(workspace: Workspace): readonly string[] {
  return workspace.root === null ? workspace.ancestors : workspace.projectFolders;
}

export async function readAll(workspace: Workspace, files: readonly string[]): Promise<JsonObject> {
  return (await Promise.all(files.map((file) => readSettings(workspace, file)))).reduce(mergeSettings, {});
}

/** The settings that opencode will have, but for any that it fetches from an organisation's server. */
export async function loadedSettings(site: Site, trustedFiles: readonly string[]): Promise<JsonObject> {
  const { workspace, variable, home } = site;
  const { join } = workspace.disk.path;
  const [xdg = join(home, '.config'), file, folder, permission = '{}'] = await Promise.all(
    ['XDG_CONFIG_HOME', 'OPENCODE_CONFIG', 'OPENCODE_CONFIG_DIR', 'OPENCODE_PERMISSION'].map(variable),
  );
  const filesIn = (each: string | undefined): string[] =>
    each === undefined ? [] : NAMES.map((name) => join(each, name));
  const global = [
    join(xdg, 'opencode/config.json'),
    ...filesIn(join(xdg, 'opencode')),
    ...(file === undefined ? [] : [file]),
  ];
  return [
    await readAll(workspace, [...global, ...trustedFiles, ...filesIn(join(home, '.opencode')), ...filesIn(folder)]),
    await inlineSettings(site),
    await readAll(workspace, MANAGED.flatMap(filesIn)),
    { permission: parseSettings(permission) },
  ].reduce(mergeSettings, {});
}

/** The folders from which opencode loads agents, plugins and tools. */
export async function configFolders({ workspace, variable, home }: Site, withWorkspace: boolean): Promise<string[]> {
  const { join } = workspace.disk.path;
  const [xdg = join(home, '.config'), own] = await Promise.all(
    ['XDG_CONFIG_HOME', 'OPENCODE_CONFIG_DIR'].map(variable),
  );
  return [
    join(xdg, 'opencode'),
    ...[home, ...(withWorkspace ? searchedFolders(workspace) : [])].map((each) => join(each, '.opencode')),
    ...(own === undefined ? [] : [own]),
  ];
}

/** @throws `unsupported` if the agent that opencode would start has rules in Markdown, which the preset's would drop. */
export async function refuseRulesInMarkdown(site: Site, settings: JsonObject): Promise<void> {
  const { workspace } = site;
  const names = ['agent', 'agents', 'mode', 'modes'].map((kind) => `${kind}/${settings.default_agent ?? 'build'}.md`);
  for (const file of await workspace.existing(await configFolders(site, true), names)) {
    const [, frontMatter = ''] = ((await workspace.readText(file)) ?? '').split(/^---/m);
    if (!/\b(deny|ask)\b|^tools:/m.test(frontMatter)) continue;
    const message = `The rules in ${file} can't be held under ActiveCli's modes. Move them to an opencode.json.`;
    throw new ActiveCliError('unsupported', message);
  }
}
