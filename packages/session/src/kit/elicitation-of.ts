import type { JsonObject } from '@activecli/events';
import { asString, isObject } from '@activecli/events/wire';
import type { Elicitation } from '../adapter/elicitation.js';

/** Reads an MCP server's question from the parameters of its `elicitation/create`. */
export function elicitationOf(serverName: unknown, { mode, message, requestedSchema, url }: JsonObject): Elicitation {
  return {
    serverName: asString(serverName),
    message: asString(message) ?? '',
    schema: mode !== 'url' && isObject(requestedSchema) ? requestedSchema : null,
    url: mode === 'form' ? null : asString(url),
  };
}
