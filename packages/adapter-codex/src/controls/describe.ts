import type { JsonObject } from '@activecli/events';
import { asObject, asString, isObject } from '@activecli/events/wire';
import type { SpawnOptions } from '@activecli/session';
import type { ConnectionDescription, JsonRpc } from '@activecli/session/adapter';
import type { Greeting } from '../protocol/handshake.js';
import { listAll } from '../protocol/list-all.js';

/** What the installation offers. It needs no thread. */
export async function describe(
  rpc: JsonRpc,
  { server, version, config }: Greeting,
  options: SpawnOptions,
): Promise<ConnectionDescription> {
  const [listed, isSignedIn] = await Promise.all([listAll(rpc, 'model/list', {}), signInOf(rpc, config, options)]);
  // Codex's own mark ignores the user's settings, which may also name a model that it does not list.
  const chosen = asString(config.model) ?? listed.find(({ isDefault }) => isDefault === true)?.model;
  const isUnlisted = chosen !== undefined && !listed.some(({ model }) => model === chosen);
  const offered: JsonObject[] = isUnlisted ? [{ model: chosen, displayName: chosen }, ...listed] : listed;
  const models = offered.map(({ model, displayName, description }) => ({
    id: asString(model) ?? '',
    name: asString(displayName) ?? '',
    description: asString(description) ?? '',
    isDefault: model === chosen,
  }));
  return { version, isSignedIn, commands: [], models, settings: config, raw: { initialize: server, models: listed } };
}

async function signInOf(
  rpc: JsonRpc,
  config: JsonObject,
  { env, inheritEnv, spawner }: SpawnOptions,
): Promise<boolean | null> {
  const keyName = asString(asObject(asObject(config.model_providers)[String(config.model_provider)]).env_key);
  if (keyName !== null) {
    // Codex looks for a provider's key only when it calls the model.
    if (keyName in env) return Boolean(env[keyName]);
    return spawner === null ? inheritEnv && Boolean(process.env[keyName]) : null;
  }
  // Codex refuses if it can't reach the account's service.
  const reply = await rpc.request('account/read', {}).catch(() => null);
  return reply && (isObject(reply.account) || reply.requiresOpenaiAuth === false);
}
