import type { JsonObject } from '@activecli/events';
import { ActiveCliError, PermissionMode } from '@activecli/session';
import { nameOfRule, restrictionsOf } from '@activecli/session/adapter';
import type { Site } from '../../agent-profile.js';
import { readSettings } from '../agent-files.js';
import { HeldCalls } from './held-calls.js';
import { guardSecrets } from './secrets.js';

/** How one process is kept from what it would read unasked. */
export interface Guard {
  readonly args: readonly string[];
  /** Set if the host judges each call. Otherwise only secrets files are kept from it. */
  readonly held: HeldCalls | null;
}

/**
 * Writes the plugin that has our hooks.
 * @param settings - The files of settings that it will load.
 * @throws `unsupported` for rules that can't be kept.
 */
export async function installHooks({ workspace }: Site, settings: readonly string[]): Promise<Guard> {
  const { disk, options } = workspace;
  const pluginOf = async (hooks: JsonObject): Promise<string> => {
    const folder = await disk.makeTempFolder({
      'plugin.json': JSON.stringify({ name: 'activecli', hooks: 'hooks.json' }),
      'hooks.json': JSON.stringify({ version: 1, hooks }),
    });
    return `--plugin-dir=${folder}`;
  };
  // A rule that allows a read may be about a secrets file, which the other guard would refuse.
  const rule = restrictionsOf(options.rules)[0] ?? options.rules?.allow?.find((each) => 'read' in each);
  if (rule === undefined) {
    if (options.permissionMode === PermissionMode.BYPASS) return { args: [], held: null };
    const { args, hooks } = await guardSecrets(workspace);
    return { args: [...args, await pluginOf(hooks)], held: null };
  }
  const refuse = (why: string): never => {
    throw new ActiveCliError('unsupported', `Copilot CLI can't be held to the rule ${nameOfRule(rule)} ${why}.`);
  };
  if (disk.path.sep === '\\') refuse('on Windows');
  for (const file of settings) {
    if ((await readSettings(workspace, file)).disableAllHooks === true) refuse(`while ${file} sets disableAllHooks`);
  }
  const held = await HeldCalls.open(workspace);
  return { args: [await pluginOf(held.hooks)], held };
}

/** @throws `mode_unavailable` if the user has a hook that answers requests, which Copilot CLI can't be kept from. */
export async function refuseAnsweringHooks({ workspace }: Site, home: string): Promise<void> {
  const { disk } = workspace;
  for (const file of [
    disk.path.join(home, 'settings.json'),
    ...(await disk.find(disk.path.join(home, 'hooks'), ['*.json'], 1)),
  ]) {
    const { hooks } = await readSettings(workspace, file);
    if (!/"permissionRequest":\[\{/i.test(JSON.stringify(hooks ?? {}))) continue;
    const message = `A permissionRequest hook in ${file} would answer in the host's place. Remove it, or set COPILOT_HOME to another folder.`;
    throw new ActiveCliError('mode_unavailable', message);
  }
}
