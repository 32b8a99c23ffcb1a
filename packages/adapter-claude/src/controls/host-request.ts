import type { ControlRequest, JsonObject } from '@activecli/events';
import { asObject } from '@activecli/events/wire';
import { ActiveCliError } from '@activecli/session';
import type { ConnectionParts } from '../protocol/connection-parts.js';

/** Sends a host's own control request, so that it can't take the adapter's hook away. */
export async function sendForHost(parts: ConnectionParts, request: ControlRequest): Promise<JsonObject> {
  const { cli, hooks, modes, settings } = parts;
  const { subtype, ...fields } = asObject(request.toPayload('').request);
  if (subtype === 'set_permission_mode') return modes.chooseByRequest(fields);
  if (subtype === 'apply_flag_settings') return settings.applyForHost(asObject(fields.settings));
  if (subtype !== 'initialize') return cli.control.send(request);
  // The hooks of each `initialize` replace the earlier set.
  if (fields.hooks === undefined) return cli.control.request(subtype, { ...fields, hooks: hooks.registrations });
  throw new ActiveCliError('unsupported', "An initialize request can't carry hooks. Use ClaudeAdapter's hooks option.");
}
