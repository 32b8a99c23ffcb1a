import { asObject, asString, type JsonObject } from '../json.js';

/** A JSON-RPC response's error as a sentence, with the reason that SDKs put in `data`; `null` if it is no error. */
export function jsonRpcErrorOf({ error }: JsonObject): string | null {
  if (error === undefined || error === null) return null;
  const { message, data } = asObject(error);
  const reason = asString(data) ?? asString(asObject(data).details) ?? asString(asObject(data).message);
  const text = [asString(message), reason].filter(Boolean).join(': ').trim() || 'no reason given';
  return /[.!?]$/.test(text) ? text : `${text}.`;
}
