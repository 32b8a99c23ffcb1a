import type { JsonObject } from '../json.js';
import type { Decoder } from '../updates/decoder.js';
import type { ToolCallUpdate, Update } from '../updates/update.js';
import type { LoggedSession } from './digest.js';
import type { DigestWriter, UsageReader } from './digest-writer.js';
import { hashId, NO_ID } from './ids.js';
import type { LoggedToolCall } from './tool-rows.js';

/** Counts a format's tool calls and failed turns from its decoder. */
export class DecodedCallCounter implements UsageReader {
  protected readonly digest: DigestWriter;
  readonly #decoder: Decoder;
  readonly #hasGlobalIds: boolean;
  readonly #calls = new Map<string, LoggedToolCall & { readonly session: LoggedSession | null }>();

  /** @param hasGlobalIds - Whether a tool call's id names it in every log, so that a copy of the call counts once. */
  constructor(digest: DigestWriter, decoder: Decoder, hasGlobalIds: boolean) {
    this.digest = digest;
    this.#decoder = decoder;
    this.#hasGlobalIds = hasGlobalIds;
  }

  read(entry: JsonObject): void {
    for (const update of this.#decoder.decode(entry)) this.add(update);
  }

  /** Writes the tool calls, whose outcomes are known only at the end. */
  end(): void {
    for (const update of this.#decoder.end?.() ?? []) this.add(update);
    for (const call of this.#calls.values()) this.digest.addToolCall(call, call.session);
  }

  protected add(update: Update): void {
    const time = update.time ?? null;
    this.digest.addTime(time);
    if (update.type === 'tool_call') this.#addCall(update, time);
    if (update.type === 'turn_end' && update.status === 'failed') this.digest.failedTurnIds.push(this.#idOf(update.id));
  }

  #addCall({ id, name, status, isErased }: ToolCallUpdate, time: number | null): void {
    const seen = this.#calls.get(id) ?? { id: this.#idOf(id), time, session: this.digest.lastSession };
    // Some agents have one word for a refusal and a failure.
    const isKept = status === undefined || status === 'pending' || (seen.status === 'denied' && status === 'failed');
    if (isErased) this.#calls.delete(id);
    else
      this.#calls.set(id, {
        ...seen,
        name: name ?? seen.name,
        status: isKept ? seen.status : status,
        time: seen.time ?? time,
      });
  }

  #idOf(id: string): number {
    return this.#hasGlobalIds ? hashId(id) : NO_ID;
  }
}
