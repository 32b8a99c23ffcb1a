import type { JsonObject, Update } from '@activecli/events';
import { updateOf } from '@activecli/events/acp';
import { asObject, asString, hasEnded } from '@activecli/events/wire';

/** How long a turn is silent before the agent's own record is looked at. */
const SILENCE_MS = 1500;

const CHUNK_TYPES: ReadonlyMap<unknown, string> = new Map([
  ['agent_message_chunk', 'text'],
  ['agent_thought_chunk', 'thinking'],
]);

/** What a {@link StreamWatch} needs of its conversation. */
export interface Watched {
  /** Whether the agent's own record has it waiting for an answer, while no request is open. */
  isWaitingUnheard(): Promise<boolean>;
  /** Resolves once all that the agent has written so far is read. */
  catchUp(): Promise<void>;
  cancel(): void;
}

/**
 * Watches one turn of an agent that may stop reporting. Copilot CLI does that when its model's chunks come faster than it
 * sends them on. The turn goes on unseen and is then called cancelled, or it waits for ever on a request that was not sent.
 */
export class StreamWatch {
  readonly #watched: Watched;
  readonly #timer: NodeJS.Timeout;
  readonly #calls = new Set<string>();
  readonly #endedCalls = new Set<string>();
  /** By type, what the model has said since its last call began. */
  readonly #said = new Map<string | undefined, string>();
  #messages = 0;
  #isOver = false;
  #wasStuck = false;
  #hasSeenAbort = false;

  constructor(watched: Watched) {
    this.#watched = watched;
    this.#timer = setTimeout(() => void this.#onSilence(), SILENCE_MS).unref();
  }

  /** Takes each message of the turn, with its updates. */
  follow(message: JsonObject, updates: readonly Update[]): void {
    this.#messages++;
    this.#timer.refresh();
    this.#hasSeenAbort ||= asObject(message.params).type === 'abort';
    for (const update of updates) {
      if (update.type === 'tool_call') {
        if (!this.#calls.has(update.id) && !update.parentId) this.#said.clear();
        this.#calls.add(update.id);
        if (update.status !== undefined && hasEnded(update.status)) this.#endedCalls.add(update.id);
      } else if ((update.type === 'text' || update.type === 'thinking') && !update.parentId) {
        this.#said.set(update.type, update.isErased ? '' : (this.#said.get(update.type) ?? '') + update.text);
      }
    }
  }

  end(): void {
    this.#isOver = true;
    clearTimeout(this.#timer);
  }

  /** Whether the response to the prompt shows that the reports had stopped. It confirms a cancel that it did report. */
  wasLost({ result }: JsonObject, wasCancelled: boolean): boolean {
    if (asObject(result).stopReason !== 'cancelled') return false;
    return !wasCancelled || (!this.#hasSeenAbort && this.#calls.size + this.#said.size > 0);
  }

  /** Picks from a replay of the conversation what this turn has not shown, and tells whether that ends it in a reply. */
  missedIn(replay: readonly JsonObject[]): { missed: JsonObject[]; isWhole: boolean } {
    const typeOf = (message: JsonObject | undefined): unknown => updateOf(message ?? {}).sessionUpdate;
    const callOf = (message: JsonObject): string => asString(updateOf(message).toolCallId) ?? '';
    const turn = replay.slice(replay.findLastIndex((message) => typeOf(message) === 'user_message_chunk') + 1);
    const lastSeen = turn.findLastIndex((each) => typeOf(each) === 'tool_call' && this.#calls.has(callOf(each)));
    const missed = turn.flatMap((message, index) => {
      if (typeOf(message) === 'tool_call_update') return this.#endedCalls.has(callOf(message)) ? [] : [message];
      return index > lastSeen ? this.#withoutSaid(message) : [];
    });
    const endsInReply = typeOf(turn.at(-1)) === 'agent_message_chunk';
    return { missed, isWhole: endsInReply && !this.#wasStuck && !this.#said.get('text') };
  }

  /** A replay has each block in one chunk, whose start may have been shown. */
  #withoutSaid(message: JsonObject): JsonObject[] {
    const update = updateOf(message);
    const type = CHUNK_TYPES.get(update.sessionUpdate);
    const [said, whole] = [this.#said.get(type) ?? '', asString(asObject(update.content).text) ?? ''];
    if (said === '') return [message];
    if (!whole.startsWith(said) && !said.startsWith(whole)) return [message];
    this.#said.set(type, said.slice(whole.length));
    const content = { type: 'text', text: whole.slice(said.length) };
    const params = { ...asObject(message.params), update: { ...update, content } };
    return content.text === '' ? [] : [{ ...message, params }];
  }

  /** A request may be on its way, or unread behind a slow host, so the finding must outlast a round trip. */
  async #onSilence(): Promise<void> {
    const [watched, before] = [this.#watched, this.#messages];
    const isStillSilent = (): boolean => !this.#isOver && this.#messages === before;
    const isWaiting = async (): Promise<boolean> =>
      (await watched.isWaitingUnheard().catch(() => false)) && isStillSilent();
    if (await isWaiting()) {
      await new Promise((resolve) => setTimeout(resolve, SILENCE_MS).unref());
      await watched.catchUp();
      this.#wasStuck = await isWaiting();
    }
    if (this.#wasStuck) watched.cancel();
    else if (!this.#isOver) this.#timer.refresh();
  }
}
