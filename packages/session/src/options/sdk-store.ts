import { setTimeout } from 'node:timers/promises';
import type { JsonObject } from '@activecli/events';
import type { ConversationStore, TranscriptFile } from './conversation-store.js';

/** A `SessionStore` of the Claude Agent SDK. It has no way to keep a stale writer out. */
export interface SdkSessionStore {
  /** Adds rows to the end of the transcript file that the key names. */
  append(key: { projectKey: string; sessionId: string; subpath?: string }, entries: JsonObject[]): Promise<void>;
  /** Gives the rows of the transcript file that the key names; `null` if there is no such file. */
  load(key: { projectKey: string; sessionId: string; subpath?: string }): Promise<readonly object[] | null>;
  /** Lists the `subpath` of each further file of a conversation. Without it, only the main file is loaded. */
  listSubkeys?(key: { projectKey: string; sessionId: string }): Promise<readonly string[]>;
}

/** The SDK's own key follows the working folder, which would tie a conversation to it. */
const projectKey = 'activecli';

/** The SDK gives an append three tries, so a store that was written for it may count on them. */
const PAUSES_BEFORE_RETRY_MS: readonly number[] = [200, 800];

export function toConversationStore(store: ConversationStore | SdkSessionStore): ConversationStore {
  if (!('append' in store)) return store;
  const keyOf = (sessionId: string, subpath: string): Parameters<SdkSessionStore['load']>[0] =>
    subpath === '' ? { projectKey, sessionId } : { projectKey, sessionId, subpath };
  return {
    open: async (id) => ({
      append: async ({ name, rows }) => {
        await withRetries(() => store.append(keyOf(id, name), [...rows]));
        return true;
      },
      isCurrent: async () => true,
    }),
    load: async (id) => {
      const names = ['', ...((await store.listSubkeys?.({ projectKey, sessionId: id })) ?? [])];
      const read = async (name: string): Promise<TranscriptFile> => ({
        name,
        rows: ((await store.load(keyOf(id, name))) ?? []) as JsonObject[],
      });
      return (await Promise.all(names.map(read))).filter(({ rows }) => rows.length > 0);
    },
  };
}

async function withRetries(append: () => Promise<void>): Promise<void> {
  for (const pauseMs of PAUSES_BEFORE_RETRY_MS) {
    try {
      return await append();
    } catch {
      await setTimeout(pauseMs);
    }
  }
  return append();
}
