import { textOf } from '../../events/content.js';
import { asObject, type JsonObject } from '../../json.js';
import type { Decoder } from '../../updates/decoder.js';
import { rewindNotice } from '../../updates/notices.js';
import type { Update } from '../../updates/update.js';
import { ClaudeDecoder } from './decoder.js';
import { isRewind } from './live-branch.js';
import { readPrompt } from './prompts.js';

/** The reasons with which a model stops and its turn goes on. */
const GOES_ON: readonly string[] = ['tool_use', 'pause_turn', 'max_tokens'];
const LAST_SUBTYPES: readonly unknown[] = ['turn_duration', 'local_command'];
const LAST_TEXT = /^(\[Request interrupted by user|<local-command-std(out|err)>)/;

interface GivenPrompt {
  readonly id: string;
  readonly isSteered: boolean;
}

/** Decodes a log that is still being written. What a rewind removes has been given already, so a notice says so. */
export class GrowingClaudeLogDecoder implements Decoder {
  readonly #decoder = new ClaudeDecoder();
  /** The live branch's prompts. */
  readonly #prompts: GivenPrompt[] = [];
  /** How many of those prompts come at or before each entry. */
  readonly #promptCounts = new Map<unknown, number>();

  decode(entry: JsonObject): readonly Update[] {
    if (isRewind(entry)) {
      const removed = this.#keepPrompts(entry.leafUuid ? this.#promptCounts.get(entry.leafUuid) : 0);
      return removed === undefined ? [] : withRewind(removed, this.end());
    }
    const updates = this.#decoder.decode(entry);
    const { uuid, parentUuid, isSidechain } = entry;
    if (typeof uuid !== 'string' || parentUuid === undefined || isSidechain === true || this.#promptCounts.has(uuid))
      return updates;
    const prompt = readPrompt(entry);
    const countAbove = this.#promptCounts.get(parentUuid);
    if (prompt === null) {
      this.#promptCounts.set(uuid, countAbove ?? this.#prompts.length);
      return isLastOfTurn(entry) ? [...updates, ...this.#decoder.endTurn()] : updates;
    }
    const removed = this.#keepPrompts(countAbove);
    this.#promptCounts.set(uuid, this.#prompts.push({ id: prompt.id ?? uuid, isSteered: prompt.isSteered }));
    return removed === undefined ? updates : withRewind(removed, updates);
  }

  end(): readonly Update[] {
    return this.#decoder.end();
  }

  /** Drops the prompts past a count, and gives the first of them. */
  #keepPrompts(count: number | undefined): GivenPrompt | undefined {
    return this.#prompts.splice(count ?? this.#prompts.length)[0];
  }
}

/** Whether a transcript's entry shows that its turn is over. Older versions mark no answer as the last. */
function isLastOfTurn(entry: JsonObject): boolean {
  const { content, stop_reason: stopReason } = asObject(entry.message);
  if (entry.type === 'assistant') return typeof stopReason === 'string' && !GOES_ON.includes(stopReason);
  if (entry.type === 'system') return LAST_SUBTYPES.includes(entry.subtype);
  return entry.type === 'user' && LAST_TEXT.test(textOf(content, ''));
}

/** The updates end the last turn. That end is removed too, unless the prompt had only joined the turn. */
function withRewind({ id: promptId, isSteered }: GivenPrompt, updates: readonly Update[]): Update[] {
  const at = isSteered ? 0 : updates.findIndex(({ type }) => type === 'prompt');
  return updates.toSpliced(at === -1 ? updates.length : at, 0, rewindNotice(promptId));
}
