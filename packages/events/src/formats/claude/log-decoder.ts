import { asString, type JsonObject } from '../../json.js';
import type { Decoder } from '../../updates/decoder.js';
import type { Update } from '../../updates/update.js';
import { ClaudeDecoder } from './decoder.js';
import { wrappedEntryOf } from './entries.js';
import { isRewind } from './live-branch.js';
import { steeredEntryOf } from './prompts.js';
import { arrangeTranscript } from './transcript.js';

const CONVERSATION_TYPES: readonly unknown[] = [
  'user',
  'assistant',
  'system',
  'result',
  'permission-mode',
  'cost-state',
];

/** Decodes a whole log. A stream passes at once; a transcript is held to its end, which tells the live branch. */
export class ClaudeLogDecoder implements Decoder {
  readonly #decoder = new ClaudeDecoder();
  /** By `uuid`, so that the first copy of a repeated entry is the one that stays. */
  readonly #held = new Map<unknown, JsonObject>();

  decode(given: JsonObject): readonly Update[] {
    if (this.#held.size === 0 && !('parentUuid' in given)) return this.#decoder.decode(given);
    // A `progress` entry is a link of the chain, also when it wraps a subagent's entry.
    for (const entry of [withoutBulk(given), wrappedEntryOf(given)]) {
      const key = asString(entry?.uuid) ?? entry;
      if (entry !== null && !this.#held.has(key)) this.#held.set(key, entry);
    }
    return [];
  }

  end(): readonly Update[] {
    const updates = arrangeTranscript([...this.#held.values()]).flatMap((entry) => this.#decoder.decode(entry));
    this.#held.clear();
    return [...updates, ...this.#decoder.end()];
  }
}

/** Most of a transcript's bytes are bookkeeping, of which only the links are needed. */
function withoutBulk(entry: JsonObject): JsonObject | null {
  if (CONVERSATION_TYPES.includes(entry.type) || isRewind(entry) || steeredEntryOf(entry) !== null) return entry;
  if (!('parentUuid' in entry)) return null;
  const { uuid, parentUuid, sessionId, isSidechain, agentId } = entry;
  return { uuid, parentUuid, sessionId, isSidechain, agentId };
}
