import type { JsonObject } from '@activecli/events';
import { asObject, asObjects, asStrings } from '@activecli/events/wire';
import { ActiveCliError } from '@activecli/session';

/** How the CLI names the settings that came from its host, as opposed to a file of the user's. */
const HOST_SOURCE = /claude-settings-\w+\.json$|inline settings/;

/**
 * Reads the reply to `get_settings`. The CLI drops all of a host's settings for one invalid value, and says that it
 * applied them.
 *
 * @param sent - The settings that the CLI was given.
 * @param required - The values that must be in force, over those of every settings file.
 */
export function checkSettings(reply: JsonObject, sent: JsonObject, required: JsonObject): void {
  const faults = [
    ...asObjects(reply.errors)
      .filter(({ file }) => HOST_SOURCE.test(String(file)))
      .map(({ path, message }) => `settings.${path}: ${message}`),
    ...droppedRules(sent, asObjects(reply.sources).find(({ source }) => source === 'flagSettings')?.settings),
  ];
  if (faults.length > 0) {
    throw new ActiveCliError('invalid_option', `Claude Code can't use its settings. Correct ${faults.join('; ')}.`);
  }
  const overridden = differences(required, asObject(reply.effective));
  if (overridden.length === 0) return;
  const message = `Claude Code is running without the setting ${overridden.join(', ')}, so it can't be held to what was asked. Check its managed settings.`;
  throw new ActiveCliError('unsupported', message);
}

/** A rule that the CLI can't parse is left out with no error, and what it was to stop would run. */
function droppedRules(sent: JsonObject, kept: unknown): string[] {
  if (kept === undefined) return [];
  return ['deny', 'ask'].flatMap((list) => {
    const rulesOf = (settings: unknown): string[] => asStrings(asObject(asObject(settings).permissions)[list]);
    return rulesOf(sent).flatMap((rule, index) =>
      rulesOf(kept).includes(rule) ? [] : `settings.permissions.${list}[${index}]: it is not a valid rule`,
    );
  });
}

/** The dotted names of the required values that the actual ones don't match. */
function differences(required: JsonObject, actual: JsonObject): string[] {
  return Object.entries(required).flatMap(([name, value]) => {
    if (typeof value !== 'object') return actual[name] === value ? [] : name;
    return differences(asObject(value), asObject(actual[name])).map((inner) => `${name}.${inner}`);
  });
}
