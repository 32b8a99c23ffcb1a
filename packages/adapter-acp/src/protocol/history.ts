import type { JsonObject, Update } from '@activecli/events';
import { AcpDecoder, updateOf } from '@activecli/events/acp';
import { asString, FoldedUpdates, hasEnded } from '@activecli/events/wire';
import { ActiveCliError, type ConnectionHost } from '@activecli/session';
import { asTyped } from '@activecli/session/adapter';
import { type AgentProfile, setupOf } from '../agent-profile.js';
import type { Conversation } from './conversation.js';
import type { Journal } from './journal.js';
import type { SessionOpener } from './session-opener.js';

const REPLAYED = /^((user|agent)_\w+_chunk|tool_call(_update)?|plan|notice|compaction_\w+)$/;

/** Whether a notification is of a kind with which `session/load` tells a conversation again. */
export function isReplayed(message: JsonObject): boolean {
  return REPLAYED.test(asString(updateOf(message).sessionUpdate) ?? '');
}

/** Reads a conversation back. The protocol's one way to that is to load the session again, which may reset its settings. */
export class HistoryReader {
  /** Takes the agent's notifications while it replays. */
  onReplay: ((message: JsonObject) => void) | null = null;
  readonly #profile: AgentProfile;
  readonly #host: ConnectionHost;
  readonly #opener: SessionOpener;
  readonly #journal: Journal;
  /** The notifications that told the conversation as it was reopened, until they are decoded. */
  readonly #toldAtOpening: JsonObject[] = [];
  /** The conversation before this process's first prompt; `null` if it was too much to keep. */
  #earlier: Promise<Update[] | null> = Promise.resolve([]);
  #reading: Promise<Update[]> | null = null;

  constructor(profile: AgentProfile, host: ConnectionHost, opener: SessionOpener, journal: Journal) {
    this.#profile = profile;
    this.#host = host;
    this.#opener = opener;
    this.#journal = journal;
  }

  /** Resolves when the session is fit for a prompt again; `null` if it is. */
  get reopening(): Promise<unknown> | null {
    return this.#reading?.catch(() => null) ?? null;
  }

  /** Takes a notification with which the agent tells the conversation that it is reopening. */
  noteToldAtOpening(message: JsonObject): void {
    this.#toldAtOpening.push(message);
  }

  /** Keeps what a reopened conversation holds so far. */
  keepReopened({ id }: Conversation): Promise<unknown> {
    return this.#keepEarlier(this.#storedOr(id, async () => this.#toldAtOpening)).finally(() => {
      this.#toldAtOpening.length = 0;
    });
  }

  /** Keeps the messages that a new conversation was given to begin from. */
  keepSeeded(conversation: Conversation): Promise<unknown> {
    return this.#keepEarlier(this.read(conversation));
  }

  async read(conversation: Conversation): Promise<Update[]> {
    const { name } = this.#profile;
    if (!this.#opener.canLoad) throw new ActiveCliError('unsupported', `${name} can't tell a conversation's history.`);
    if (conversation.isInTurn) return this.#recall();
    if (this.#reading !== null) return this.#reading;
    if (!conversation.hasMessages && !this.#host.options.resume) return [];
    this.#reading = this.#storedOr(conversation.id, () => this.replay(conversation));
    try {
      return await this.#reading;
    } finally {
      this.#reading = null;
    }
  }

  /** Loads the session again, and gives the notifications with which the agent tells it. */
  async replay({ id, settings, modes }: Conversation): Promise<JsonObject[]> {
    const messages: JsonObject[] = [];
    let session: JsonObject = {};
    this.onReplay = (message: JsonObject): void => {
      if (isReplayed(message)) messages.push(message);
    };
    try {
      await this.#opener.reload(id, (reply) => {
        this.onReplay = null;
        session = reply;
      });
      await settings.restore(session);
      // The reply need not say which mode the session is in.
      await (modes.beforePrompt(true) ?? modes.start());
    } catch (error) {
      // The session may be closed, or in another mode, so the next prompt gets a new process.
      this.#host.fail(error as ActiveCliError);
      throw error;
    }
    return messages;
  }

  /** A failure is for whoever asks for the history, and does not stop the start. */
  #keepEarlier(reading: Promise<Update[]>): Promise<unknown> {
    this.#earlier = reading.then((updates) => new FoldedUpdates(updates).list());
    return Promise.allSettled([this.#earlier]);
  }

  async #recall(): Promise<Update[]> {
    const [earlier, since] = [await this.#earlier, this.#journal.updates];
    if (earlier !== null && since !== null) return earlier.concat(since);
    const message = `This conversation is too long to keep, and ${this.#profile.name} can't tell it during a turn. Ask when the turn has ended.`;
    throw new ActiveCliError('request_failed', message);
  }

  /** The agent's own record says more than its replay, where a preset can read it. */
  async #storedOr(sessionId: string, replay: () => Promise<JsonObject[]>): Promise<Update[]> {
    const stored = await setupOf(this.#host.context).readHistory?.(sessionId);
    if (stored) return withCallsEnded(stored.map(asTyped));
    const { dialect = null, nameTool } = this.#profile;
    const decoder = new AcpDecoder({ dialect, nameTool, idPrefix: 'history-' });
    const updates = (await replay()).flatMap((message) => decoder.decode(message));
    return withCallsEnded([...updates, ...decoder.end()].map(asTyped));
  }
}

/** No turn is running, so a call that has no end was cut short. Its last update says so. */
function withCallsEnded(updates: readonly Update[]): Update[] {
  const open = new Map<string, Update>();
  for (const update of updates) {
    if (update.type !== 'tool_call' || update.status === undefined) continue;
    if (hasEnded(update.status)) open.delete(update.id);
    else open.set(update.id, update);
  }
  return updates.map((update) =>
    update.type === 'tool_call' && open.get(update.id) === update ? { ...update, status: 'interrupted' } : update,
  );
}
