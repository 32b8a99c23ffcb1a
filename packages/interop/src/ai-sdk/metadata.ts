import type { TurnEndItem, Usage } from '@activecli/events';
import { addUsage, NO_USAGE } from '@activecli/events/wire';

/** The `metadata` of a message of the AI SDK. */
export interface MessageMetadata {
  /** The prompt that the message is, or answers, by the id that `rewind` takes. Absent if the agent began the turn. */
  readonly promptId?: string;
  /** On a prompt: how many images came with it, if any. */
  readonly imageCount?: number;
  /** On a reply: how its turn ended, once it has. */
  readonly status?: TurnEndItem['status'];
  /** On a reply: what its turn cost in US dollars, if that is known. */
  readonly costUsd?: number;
  /** On a reply: the tokens of its turn, if they are known. */
  readonly usage?: Usage;
}

/** What a message says of its turns, given their ends. A sum that would be short is left out. */
export function metadataOfEnds(all: readonly TurnEndItem[]): MessageMetadata {
  const costs = all.flatMap(({ costUsd }) => costUsd ?? []);
  const usages = all.flatMap(({ usage }) => usage ?? []);
  return {
    status: all.at(-1)?.status,
    ...(costs.length === all.length && { costUsd: costs.reduce((sum, cost) => sum + cost, 0) }),
    ...(usages.length === all.length && { usage: usages.reduce((sum, usage) => addUsage(sum, usage), NO_USAGE) }),
  };
}
