import { isDeepStrictEqual } from 'node:util';
import type { AbstractEvent, Decoder, JsonObject, PromptUpdate, Update } from '@activecli/events';
import { isObject, isUpdate, updatesCarriedBy, withoutBlanks } from '@activecli/events/wire';
import { EventBuilder } from '../kit/event-builder.js';
import type { AdapterDefinition } from './definition.js';
import { type HostNote, noteIn } from './host-note.js';
import { LineReader } from './line-reader.js';
import type { Ended } from './meaning.js';

const CUT_SHORT: Ended = { type: 'turn_end', status: 'interrupted' };

/** Reads a defined adapter's saved events, or its CLI's own log. It builds the events again, as a live process does. */
export class LogDecoder implements Decoder {
  readonly #definition: AdapterDefinition<JsonObject>;
  readonly #events = new EventBuilder({ emit: (event) => this.#built.push(event) });
  readonly #reader: LineReader;
  #built: AbstractEvent[] = [];
  /** A line that made several events was saved with each. These are its copies that are still to come. */
  #copies: JsonObject[] = [];
  /** The prompt of the open turn. */
  #prompt: PromptUpdate | null = null;
  /** Once the host's notes give the prompts, a line that echoes one adds nothing. */
  #hasNotes = false;
  /** The end of a failed turn, until it is known that no retry follows. */
  #failure: Ended | null = null;

  constructor(definition: AdapterDefinition<JsonObject>) {
    this.#definition = definition;
    this.#reader = new LineReader(definition, this.#events, null);
  }

  decode(entry: JsonObject): readonly Update[] {
    // The event of a block that came in chunks repeats their lines.
    if (Array.isArray(entry.messages) && Object.keys(entry).length === 1) return [];
    const note = noteIn(entry);
    if (note !== null) return this.#readNote(note);
    if (isDeepStrictEqual(this.#copies.pop(), entry)) return [];
    const { updates, ending, isRetry } = this.#reader.read(entry);
    const prompt = this.#hasNotes ? undefined : updates.find((update) => update.type === 'prompt');
    const begun = prompt ? this.#begin(prompt) : [];
    const rest = updates.filter(({ type }) => type !== 'prompt');
    const mayRetry = ending?.status === 'failed' && this.#definition.ping !== undefined;
    if (isRetry || ending !== null) this.#failure = mayRetry ? ending : null;
    return [...begun, ...this.#build(entry, rest, mayRetry ? null : ending)];
  }

  end(): readonly Update[] {
    return this.#failure === null ? [] : this.#endOpenTurn();
  }

  #readNote(note: HostNote): Update[] {
    const { endings } = this.#events;
    if ('isInterrupt' in note) endings.isInterrupted = true;
    if ('callId' in note) endings.noteAnswer(this.#reader.calls.get(note.callId)?.id ?? null, note.isApproved);
    if (!('prompt' in note && isObject(note.prompt) && isUpdate(note.prompt))) return [];
    this.#hasNotes = true;
    this.#reader.model = note.model;
    return this.#begin(note.prompt);
  }

  #begin(prompt: PromptUpdate): Update[] {
    const ended = (this.#prompt ?? this.#failure) === null ? [] : this.#endOpenTurn();
    this.#prompt = prompt;
    return [...ended, prompt];
  }

  #endOpenTurn(): Update[] {
    const ending = this.#failure ?? CUT_SHORT;
    this.#failure = null;
    return this.#build({}, [], ending);
  }

  /** The updates that the line's events carry. Each that has no time of its own gets that of its prompt. */
  #build(entry: JsonObject, updates: readonly Update[], ending: Ended | null): Update[] {
    const { id: promptId, time } = this.#prompt ?? {};
    this.#built = [];
    if (ending === null) this.#events.emit(entry, updates);
    else this.#reader.endTurn(entry, updates, ending);
    if (ending !== null) this.#prompt = null;
    this.#copies = this.#built
      .map(({ raw }) => raw)
      .filter((raw) => raw === entry)
      .slice(1);
    return this.#built
      .flatMap((event) => updatesCarriedBy(event) ?? [])
      .map((update) => ({
        ...withoutBlanks({ time, promptId: update.type === 'turn_end' ? promptId : null }),
        ...update,
      }));
  }
}
