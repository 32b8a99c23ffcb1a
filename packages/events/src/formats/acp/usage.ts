import { asNumber, asString, isObject, type JsonObject, withoutBlanks } from '../../json.js';
import type { UsageUpdate } from '../../updates/update.js';
import { addUsage, countTokens, NO_USAGE, type Usage } from '../../usage.js';

/** Makes the `usage` updates. The protocol's own reports name no model, so each gets the one that was last named. */
export class UsageReports {
  model: string | null = null;
  readonly #nextId: () => string;
  /** The tokens that this turn's updates have given. */
  #given = NO_USAGE;

  constructor(nextId: () => string) {
    this.#nextId = nextId;
  }

  /** A `usage_update`. */
  onUpdate({ used, size, model, usage }: JsonObject): UsageUpdate[] {
    if (model !== undefined) this.model = asString(model);
    if (isObject(usage))
      return [
        {
          ...this.#tokens(usageOf(usage)),
          ...withoutBlanks({ reasoningTokens: asNumber(usage.thoughtTokens) || null }),
        },
      ];
    const [usedTokens, maxTokens] = [asNumber(used), asNumber(size)];
    if (usedTokens === null || maxTokens === null) return [];
    return [{ ...this.#head(), context: { usedTokens, maxTokens } }];
  }

  /** Gives those of a turn's tokens that no update has, if their model is known. */
  endTurn(total: Usage | undefined): UsageUpdate[] {
    const rest = addUsage(total ?? this.#given, this.#given, -1);
    const hasRest = countTokens([rest]) > 0 && Object.values(rest).every((count) => count >= 0);
    const updates = hasRest && this.model !== null ? [this.#tokens(rest)] : [];
    this.#given = NO_USAGE;
    return updates;
  }

  #tokens(usage: Usage): UsageUpdate {
    this.#given = addUsage(this.#given, usage);
    return { ...this.#head(), status: 'finished', usage };
  }

  #head(): UsageUpdate {
    return { type: 'usage', id: this.#nextId(), ...withoutBlanks({ model: this.model }) };
  }
}

/** Agents differ on whether input includes cached tokens, and output includes thought. The total tells which. */
export function usageOf(usage: JsonObject): Usage {
  const count = (field: string): number => asNumber(usage[field]) ?? 0;
  const [cacheReadTokens, cacheCreationTokens] = [count('cachedReadTokens'), count('cachedWriteTokens')];
  const [cached, thought] = [cacheReadTokens + cacheCreationTokens, count('thoughtTokens')];
  const countedApart = count('totalTokens') - count('inputTokens') - count('outputTokens');
  const thoughtApart = countedApart >= thought && countedApart !== cached ? thought : 0;
  const cachedInInput = countedApart === thoughtApart ? cached : 0;
  return {
    inputTokens: Math.max(0, count('inputTokens') - cachedInInput),
    outputTokens: count('outputTokens') + thoughtApart,
    cacheReadTokens,
    cacheCreationTokens,
  };
}
