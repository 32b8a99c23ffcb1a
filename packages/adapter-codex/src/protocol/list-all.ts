import type { JsonObject } from '@activecli/events';
import { asObjects, asString } from '@activecli/events/wire';
import type { JsonRpc } from '@activecli/session/adapter';

/** Every page of one of Codex's lists. */
export async function listAll(
  rpc: Pick<JsonRpc, 'request'>,
  method: string,
  params: JsonObject,
): Promise<JsonObject[]> {
  const entries: JsonObject[] = [];
  let cursor: string | null = null;
  do {
    const page = await rpc.request(method, { ...params, cursor });
    entries.push(...asObjects(page.data));
    cursor = asString(page.nextCursor);
  } while (cursor !== null);
  return entries;
}
