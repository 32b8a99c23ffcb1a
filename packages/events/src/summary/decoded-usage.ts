import { asObject, asString, type JsonObject } from '../json.js';
import { FAST_TIER, tierOf } from '../tier.js';
import type { Decoder } from '../updates/decoder.js';
import type { Update, UsageUpdate } from '../updates/update.js';
import {
  addUsage,
  type CountNames,
  countTokens,
  hasReadableCounts,
  NO_USAGE,
  readAmount,
  type Usage,
} from '../usage.js';
import { DecodedCallCounter } from './decoded-calls.js';
import type { LoggedSession } from './digest.js';
import type { DigestWriter } from './digest-writer.js';
import { NO_ID } from './ids.js';

const COUNTS: CountNames = {
  required: ['inputTokens', 'outputTokens'],
  optional: ['cacheReadTokens', 'cacheCreationTokens'],
};

/** Counts a format's tokens from its decoder too, where its `usage` updates say all that it does. */
export class DecodedUsageReader extends DecodedCallCounter {
  readonly #agent: string;
  #sessionId: string | null;
  /** The tokens that this turn's `usage` updates have given. */
  #turnUsage = NO_USAGE;

  constructor(digest: DigestWriter, decoder: Decoder, agent: string, sessionId: string | null = null) {
    super(digest, decoder, false);
    this.#agent = agent;
    this.#sessionId = sessionId;
  }

  override read(entry: JsonObject): void {
    const { sessionId, threadId } = asObject(entry.params);
    this.#sessionId = asString(sessionId) ?? this.#sessionId ?? asString(threadId);
    super.read(entry);
  }

  protected override add(update: Update): void {
    const session = this.digest.session(this.#agent, this.#sessionId, 'output');
    super.add(update);
    if (update.type === 'usage' && update.usage !== undefined) {
      const usage = readCounts(update.usage, session);
      this.#turnUsage = addUsage(this.#turnUsage, usage);
      this.#addCall(session, usage, update, false);
    } else if (update.type === 'turn_end') {
      const total = update.usage === undefined ? this.#turnUsage : readCounts(update.usage, session);
      const rest = addUsage(total, this.#turnUsage, -1);
      if (Object.values(rest).every((count) => count >= 0)) this.#addCall(session, rest, { time: update.time }, true);
      // Some agents report no tokens at all.
      if (update.usage === undefined && countTokens([total]) === 0) session.isLowerBound = true;
      this.#turnUsage = NO_USAGE;
    }
  }

  #addCall(session: LoggedSession, usage: Usage, update: Partial<UsageUpdate>, isAggregate: boolean): void {
    const tier = update.isFast === true ? FAST_TIER : tierOf(update.serviceTier);
    const label = this.digest.label(session, asString(update.model), { tier, isAggregate });
    const tokens = {
      ...usage,
      cacheCreation1hTokens: readAmount(update.cacheCreation1hTokens) ?? 0,
      reasoningTokens: readAmount(update.reasoningTokens) ?? 0,
      webSearches: readAmount(update.webSearches) ?? 0,
    };
    this.digest.addCall({ id: NO_ID, label, time: update.time ?? null, isFinal: true, tokens });
  }
}

/** Saved updates are unchecked. A count that can't be read makes the conversation's total a lower bound. */
function readCounts(usage: unknown, session: LoggedSession): Usage {
  const counts = asObject(usage);
  session.isLowerBound ||= !hasReadableCounts(counts, COUNTS);
  return {
    inputTokens: readAmount(counts.inputTokens) ?? 0,
    outputTokens: readAmount(counts.outputTokens) ?? 0,
    cacheReadTokens: readAmount(counts.cacheReadTokens) ?? 0,
    cacheCreationTokens: readAmount(counts.cacheCreationTokens) ?? 0,
  };
}
