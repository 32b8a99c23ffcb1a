import { asString, isObject, type JsonObject } from '../../json.js';
import type { Decoder } from '../../updates/decoder.js';
import type { Update } from '../../updates/update.js';
import { ClaudeDecoder } from './decoder.js';
import { isRewind } from './live-branch.js';
import { steeredEntryOf } from './prompts.js';
import { wrappedEntryOf } from './subagents.js';
import { arrangeTranscript } from './transcript.js';

const CONVERSATION_TYPES: readonly unknown[] = [
  'user',
  'assistant',
  'system',
  'result',
  'permission-mode',
  'cost-state',
];
const OWN_TYPES: readonly unknown[] = [
  'stream_event',
  'control_request',
  'rate_limit_event',
  'command_lifecycle',
  'conversation_reset',
  'summary',
  'file-history-snapshot',
  'queue-operation',
  'permission-mode',
  'last-prompt',
  'custom-title',
  'ai-title',
  'agent-name',
  'cost-state',
  'pr-link',
];

/** Whether an entry is one that only Claude Code writes. */
export function isClaudeEntry(entry: JsonObject): boolean {
  const { type } = entry;
  if (type === 'user' || type === 'assistant') return isObject(entry.message);
  if (type === 'system' || type === 'result')
    return ['subtype', 'total_cost_usd', 'usage', 'uuid'].some((field) => field in entry);
  return OWN_TYPES.includes(type) || 'parentUuid' in entry;
}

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
