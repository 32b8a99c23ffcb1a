import type { JsonObject } from '@activecli/events';
import { asObject } from '@activecli/events/wire';
import type { Environment, Site } from '../../agent-profile.js';

/** Where else than in its own file Gemini CLI may find credentials for a Google account. */
const OTHER_CREDENTIALS = [
  'GEMINI_FORCE_ENCRYPTED_FILE_STORAGE',
  'GOOGLE_APPLICATION_CREDENTIALS',
  'GOOGLE_CLOUD_ACCESS_TOKEN',
];

/**
 * If its user has chosen a Google account and is signed out, Gemini CLI opens a browser before it reads its input.
 *
 * @param loaded - The settings that it will have, weakest first.
 * @returns Variables with which it has no way to sign in at all, and says so; `null` if it needs none.
 */
export async function withoutBrowser(
  { workspace: { disk }, variable }: Site,
  home: string,
  loaded: readonly JsonObject[],
): Promise<Environment | null> {
  const chosen = loaded.map(({ security }) => asObject(asObject(security).auth).selectedType).findLast(Boolean);
  if (chosen !== 'oauth-personal' || (await disk.lookUp(disk.path.join(home, 'oauth_creds.json'))) !== null)
    return null;
  if ((await Promise.all(OTHER_CREDENTIALS.map(variable))).some(Boolean)) return null;
  const empty = `${crypto.randomUUID().slice(0, 8)}/`;
  return {
    GEMINI_CLI_HOME: disk.path.resolve(await disk.makeTempFolder({ [empty]: '' }), empty),
    GEMINI_CLI_TRUST_WORKSPACE: 'false',
    GEMINI_API_KEY: '',
    GOOGLE_GEMINI_BASE_URL: '',
  };
}
