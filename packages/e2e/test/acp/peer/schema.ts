import { createRequire } from 'node:module';
import { Ajv2020 } from 'ajv/dist/2020.js';

const schema = createRequire(import.meta.url)('@agentclientprotocol/sdk/schema/v1/schema.json');
const ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema({ $defs: schema.$defs }, 'acp');

/** The schema's own envelope lets any params pass as an extension's, so the definition is chosen by method. */
function definitionOf(method: string, suffix: RegExp) {
  return Object.keys(schema.$defs).find((name) => schema.$defs[name]['x-method'] === method && suffix.test(name));
}

/** What the protocol's JSON schema has against a message from a client. */
export function objectionsTo(message): string[] {
  if (message.jsonrpc !== '2.0') return ['It is not JSON-RPC 2.0.'];
  if (message.method?.startsWith('_')) return [];
  const [definition, body] =
    message.method !== undefined
      ? [definitionOf(message.method, 'id' in message ? /Request$/ : /Notification$/), message.params]
      : 'error' in message
        ? ['Error', message.error]
        : ['action' in message.result ? 'CreateElicitationResponse' : 'RequestPermissionResponse', message.result];
  if (definition === undefined) return [`There is no method ${message.method}.`];
  return ajv.validate(`acp#/$defs/${definition}`, body) ? [] : [`${definition}: ${ajv.errorsText()}`];
}
