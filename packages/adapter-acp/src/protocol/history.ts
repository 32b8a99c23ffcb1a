import type { JsonObject, Update } from '@activecli/events';
import { AcpDecoder, updateOf } from '@activecli/events/acp';
import { asString, hasEnded } from '@activecli/events/wire';
import { ActiveCliError, type ConnectionHost } from '@activecli/session';
import { type AgentProfile, setupOf } from '../agent-profile.js';
import type { Conversation } from './conversation.js';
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
  #reading: Promise<Update[]> | null = null;

  constructor(profile: AgentProfile, host: ConnectionHost, opener: SessionOpener) {
    this.#profile = profile;
    this.#host = host;
    this.#opener = opener;
  }

  /** Resolves when the session is fit for a prompt again; `null` if it is. */
  get reopening(): Promise<unknown> | null {
    return this.#reading?.catch(() => null) ?? null;
  }

  async read(conversation: Conversation): Promise<Update[]> {
    const { name } = this.#profile;
    if (!this.#opener.canLoad) throw new ActiveCliError('unsupported', `${name} can't tell a conversation's history.`);
    if (this.#reading !== null) return this.#reading;
    if (conversation.isInTurn) {
      throw new ActiveCliError(
        'request_failed',
        `${name} can't tell its history during a turn. Ask when the turn has ended.`,
      );
    }
    if (!conversation.hasMessages && !this.#host.options.resume) return [];
    this.#reading = this.#read(conversation);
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

  async #read(conversation: Conversation): Promise<Update[]> {
    const stored = await setupOf(this.#host.context).readHistory?.(conversation.id);
    if (stored) return withCallsEnded(stored);
    const { dialect = null, nameTool } = this.#profile;
    const decoder = new AcpDecoder({ dialect, nameTool, idPrefix: 'history-' });
    const updates = (await this.replay(conversation)).flatMap((message) => decoder.decode(message));
    return withCallsEnded([...updates, ...decoder.end()]);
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
