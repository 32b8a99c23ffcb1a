import type { JsonObject } from '@activecli/events';
import { asObject, asObjects, asString } from '@activecli/events/wire';
import type { Site } from '../../agent-profile.js';
import { readSettings } from '../agent-files.js';

/** The provider whose free models opencode offers to a user who has no account. */
const OWN = 'opencode';

/** opencode offers the models of the providers that it can use. @param session - The reply that opened one. */
export async function isSignedIn(site: Site, settings: JsonObject, session: JsonObject): Promise<boolean> {
  const { workspace, variable, home } = site;
  const { join } = workspace.disk.path;
  const models = asObjects(asObjects(session.configOptions).find(({ id }) => id === 'model')?.options);
  const providers = models.map(({ value }) => asString(value)?.split('/')[0]);
  if (providers.some((provider) => provider !== OWN)) return true;
  const data = (await variable('XDG_DATA_HOME')) ?? join(home, '.local/share');
  const keys = [
    await variable('OPENCODE_API_KEY'),
    asObject(asObject(asObject(settings.provider)[OWN]).options).apiKey,
    (await readSettings(workspace, join(data, 'opencode/auth.json')))[OWN],
  ];
  return providers.length > 0 && keys.some(Boolean);
}
