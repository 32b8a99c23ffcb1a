import type { JsonObject } from '@activecli/events';
import { asObject, asObjects, asString, isObject } from '@activecli/events/wire';
import type { ConnectionDescription } from '@activecli/session/adapter';
import type { RunningCli } from '../protocol/running-cli.js';

export async function describe({
  control,
  handshakeReply: reply,
  version,
}: RunningCli): Promise<ConnectionDescription> {
  const text = (value: unknown): string => asString(value) ?? '';
  const settings = await control.request('get_settings');
  const models = asObjects(reply.models);
  const chosen = defaultOf(models, settings);
  return {
    version: version.number,
    isSignedIn: isSignedIn(reply.account),
    commands: asObjects(reply.commands).map((entry) => ({
      name: text(entry.name),
      description: text(entry.description),
    })),
    models: models.map((entry) => ({
      id: text(entry.value),
      name: text(entry.displayName),
      description: text(entry.description),
      isDefault: entry === chosen,
    })),
    settings: asObject(settings.effective),
    raw: reply,
  };
}

/** The model that a prompt would get. The entry `default` is the CLI's own choice, which the user's may override. */
function defaultOf(models: readonly JsonObject[], { applied, effective }: JsonObject): JsonObject | undefined {
  const { model } = asObject(applied);
  const running = models.filter(({ value, resolvedModel }) => resolvedModel === model || value === model);
  return running.find(({ value }) => value === asObject(effective).model) ?? running[0];
}

/** Whether the CLI has credentials, valid or not. Those of a cloud provider are looked for only at a model call. */
function isSignedIn(account: unknown): boolean | null {
  if (!isObject(account) || (account.apiProvider ?? 'firstParty') !== 'firstParty') return null;
  const { tokenSource, apiKeySource, subscriptionType, email } = account;
  return [tokenSource, apiKeySource, subscriptionType, email].some((source) => Boolean(source) && source !== 'none');
}
