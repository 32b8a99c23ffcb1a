import type { JsonObject } from '@activecli/events';
import { definitionsOf } from '@activecli/session/adapter';
import type { Environment, Site } from '../../agent-profile.js';
import { AGENTS } from './agents.js';
import type { PluginSettings } from './plugin/contract.js';
import { configFolders } from './settings.js';

/** The `plugin` folder as one module, which the build puts here. */
declare const OPENCODE_PLUGIN: string;

const ENTRY = 'activecli.mjs';

/**
 * Writes the plugin, and gives what loads it. With any plugin, opencode waits at its start for npm to fetch a package that
 * this one does not use, and so hangs behind a firewall. Unless code of the user's needs that, npm is offline until then.
 *
 * @param loaded - All the settings that opencode will have.
 * @param inline - Those of them that are in `OPENCODE_CONFIG_CONTENT`.
 */
export async function withPlugin(
  site: Site,
  loaded: JsonObject,
  inline: JsonObject,
  isTrusted: boolean,
): Promise<{ env: Environment; settings: JsonObject }> {
  const { workspace, variable } = site;
  const { options, disk } = workspace;
  const code = await workspace.existing(await configFolders(site, isTrusted), ['plugin', 'plugins', 'tool', 'tools']);
  const hasOwnCode = code.length > 0 || listed(loaded).length > 0;
  const goesOffline = !hasOwnCode && (await variable('npm_config_offline')) === undefined;
  const entry = entryOf({
    restoresNpm: goesOffline,
    isMetered: isMetered(site),
    hostTools: definitionsOf(options.hostTools ?? {}),
    askingAgent: AGENTS.ask,
  });
  const folder = await disk.makeTempFolder({ 'plugin.mjs': OPENCODE_PLUGIN, [ENTRY]: entry });
  return {
    env: goesOffline ? { npm_config_offline: 'true' } : {},
    settings: { plugin: [...listed(inline), disk.path.join(folder, ENTRY)] },
  };
}

/** Whether the host prices each model call. */
export function isMetered({ workspace: { options } }: Site): boolean {
  return options.price !== null || options.budget !== null;
}

/** An opencode that one of the agent's commands starts inherits the settings, and has no host to answer it. */
function entryOf(settings: PluginSettings): string {
  return `import { Plugin } from './plugin.mjs';
const plugin = process.argv.includes('acp') ? new Plugin(JSON.parse(${JSON.stringify(JSON.stringify(settings))})) : null;
export const ActiveCli = async ({ client }) => plugin?.hooks(client) ?? {};
`;
}

/** A host that is itself a command of opencode's inherits another host's plugin. */
function listed({ plugin }: JsonObject): unknown[] {
  return Array.isArray(plugin) ? plugin.filter((each) => !String(each).endsWith(ENTRY)) : [];
}
