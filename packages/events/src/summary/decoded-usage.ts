import { asObject, asString, type JsonObject } from '../json.js';
import type { Decoder } from '../updates/decoder.js';
import type { ToolCallUpdate, ToolStatus, Update } from '../updates/update.js';
import { addUsage, countTokens, NO_USAGE, type Usage } from '../usage.js';
import type { LoggedSession } from './digest.js';
import type { DigestWriter, UsageReader } from './digest-writer.js';
import { hashId, NO_ID } from './ids.js';
import { UNKNOWN } from './model-call.js';
import type { Counting } from './usage-readers.js';

interface SeenCall {
  readonly name: string | undefined;
  readonly status: ToolStatus | undefined;
  readonly time: number | null;
}

/** Counts a format's tool calls and failed turns from its decoder, and its tokens too unless it has a reader for them. */
export class DecodedUsageReader {
  readonly #digest: DigestWriter;
  readonly #counting: Counting;
  readonly #decoder: Decoder;
  readonly #usageReader: UsageReader | undefined;
  readonly #calls = new Map<string, SeenCall>();
  #sessionId: string | null = null;
  /** The tokens that this turn's `usage` updates have given. */
  #turnUsage = NO_USAGE;

  constructor(digest: DigestWriter, decoder: Decoder, counting: Counting) {
    this.#digest = digest;
    this.#counting = counting;
    this.#decoder = decoder;
    this.#usageReader = counting.Reader && new counting.Reader(digest);
  }

  /** Takes each entry of the format. */
  read(entry: JsonObject, time: number | null): void {
    const { sessionId, threadId } = asObject(entry.params);
    this.#sessionId = asString(sessionId) ?? this.#sessionId ?? asString(threadId);
    for (const update of this.#decoder.decode(entry)) this.#add(update);
    this.#usageReader?.read(entry, time);
  }

  /** Writes the tool calls, whose outcomes are known only at the end. */
  end(): void {
    for (const update of this.#decoder.end?.() ?? []) this.#add(update);
    for (const [callId, { name, status, time }] of this.#calls) {
      const id = this.#idOf(callId);
      if (name !== undefined) this.#digest.addToolCall(id, name, time);
      const hasFailed = status === 'failed' || status === 'denied' || status === 'interrupted';
      if (hasFailed) this.#digest.toolOutcomes.push({ id, status, time });
    }
  }

  #add(update: Update): void {
    const time = update.time ?? null;
    this.#digest.addTime(time);
    if (update.type === 'tool_call') this.#addCall(update, time);
    if (update.type === 'turn_end' && update.status === 'failed')
      this.#digest.failedTurnIds.push(this.#idOf(update.id));
    if (this.#usageReader !== undefined) return;
    if (update.type === 'usage' && update.usage !== undefined) {
      this.#turnUsage = addUsage(this.#turnUsage, update.usage);
      this.#addTokens(update.usage, update.model ?? null, false, time);
    } else if (update.type === 'turn_end') {
      const rest = addUsage(update.usage ?? this.#turnUsage, this.#turnUsage, -1);
      if (Object.values(rest).every((count) => count >= 0)) this.#addTokens(rest, null, true, time);
      // Some agents report no tokens at all.
      if (update.usage === undefined && countTokens([this.#turnUsage]) === 0) this.#session().isLowerBound = true;
      this.#turnUsage = NO_USAGE;
    }
  }

  #addCall({ id, name, status, isErased }: ToolCallUpdate, time: number | null): void {
    const seen = this.#calls.get(id);
    // Some agents have one word for a refusal and a failure.
    const isKept = status === undefined || status === 'pending' || (seen?.status === 'denied' && status === 'failed');
    if (isErased) this.#calls.delete(id);
    else
      this.#calls.set(id, {
        name: name ?? seen?.name,
        status: isKept ? seen?.status : status,
        time: seen?.time ?? time,
      });
  }

  #addTokens(tokens: Usage, model: string | null, isAggregate: boolean, time: number | null): void {
    const label = this.#digest.label(this.#session(), model, { isAggregate });
    this.#digest.addCall({ id: NO_ID, label, time, isFinal: true, tokens: addUsage(NO_USAGE, tokens) });
  }

  #session(): LoggedSession {
    return this.#digest.session(this.#counting.agent ?? UNKNOWN, this.#sessionId, 'output');
  }

  #idOf(id: string): number {
    return this.#counting.hasGlobalIds ? hashId(id) : NO_ID;
  }
}
