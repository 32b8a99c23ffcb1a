import type { JsonObject } from '@activecli/events';
import { asObject } from '@activecli/events/wire';
import type { Environment, Site } from '../../agent-profile.js';
import { readSettings } from '../agent-files.js';

/** What Gemini CLI takes from a `.env` file even in a folder that it does not trust. */
const SIGN_IN = ['GEMINI_API_KEY', 'GOOGLE_API_KEY', 'GOOGLE_CLOUD_PROJECT', 'GOOGLE_CLOUD_LOCATION'];

/** Whether Gemini CLI trusts the workspace: by its environment, or else by the longest of its user's rules. */
export async function isTrustedByUser(
  { workspace, variable }: Site,
  home: string,
  users: JsonObject,
): Promise<boolean> {
  const { disk } = workspace;
  const forced = await variable('GEMINI_CLI_TRUST_WORKSPACE');
  if (forced === 'false' || (await variable('GEMINI_RESTRICTED_MODE')) === 'true') return false;
  if (forced === 'true' || asObject(asObject(users.security).folderTrust).enabled === false) return true;
  const file = (await variable('GEMINI_CLI_TRUSTED_FOLDERS_PATH')) ?? disk.path.join(home, 'trustedFolders.json');
  const rules = Object.entries(await readSettings(workspace, file)).sort(([a], [b]) => b.length - a.length);
  const folders = await Promise.all(
    rules.map(([path, level]) => disk.lookUp(level === 'TRUST_PARENT' ? disk.path.dirname(path) : path)),
  );
  const index = folders.findIndex((entry) => entry !== null && workspace.contains(entry.realPath, workspace.folder));
  return rules[index]?.[1] === 'TRUST_FOLDER' || rules[index]?.[1] === 'TRUST_PARENT';
}

/** Keeps a workspace's `.env` from choosing the account that prompts go to. A variable that is set is never replaced. */
export async function withoutWorkspaceSignIn({
  workspace,
  variable,
}: Site): Promise<{ env: Environment; files: string[] }> {
  const nearest = (await workspace.existing(workspace.projectFolders, ['.env'])).at(-1);
  const text = nearest === undefined ? '' : ((await workspace.readText(nearest)) ?? '');
  const named = SIGN_IN.filter((name) => text.includes(name));
  const values = await Promise.all(named.map(variable));
  const unset = named.filter((_, index) => values[index] === undefined);
  return {
    env: Object.fromEntries(unset.map((name) => [name, ''])),
    files: nearest && unset.length > 0 ? [nearest] : [],
  };
}
