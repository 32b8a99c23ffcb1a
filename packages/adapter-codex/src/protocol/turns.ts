import type { JsonObject, ResultEvent, TurnEndUpdate, Update } from '@activecli/events';
import { asObject, asObjects, asString } from '@activecli/events/wire';
import { ActiveCliError, type ConnectionHost, type Prompt } from '@activecli/session';
import type { CallOrigin, EventBuilder, JsonRpc } from '@activecli/session/adapter';
import { inputOf } from './prompt-input.js';
import type { Thread } from './thread.js';
import { outcomeOf } from './turn-outcome.js';
import type { Work } from './work.js';

/** A turn of the conversation's own thread. */
interface OpenTurn {
  /** `null` for a turn that Codex began by itself. */
  readonly prompt: Prompt | null;
  readonly resolve: (result: ResultEvent | null) => void;
  /** `null` until Codex says that the turn has started. Before that it can't be steered or interrupted. */
  id: string | null;
  /** What waits for that start. */
  readonly onStart: (() => void)[];
  /** By the id of each steered prompt that the model has not been given, who waits for that. */
  readonly steered: Map<unknown, { readonly onTaken: () => void; readonly resolve: () => void }>;
}

/** Starts, steers, interrupts and ends the turns of the conversation's own thread. */
export class Turns {
  readonly #host: ConnectionHost;
  readonly #rpc: JsonRpc;
  readonly #events: EventBuilder;
  readonly #work: Work;
  readonly #thread: Thread;
  #open: OpenTurn | null = null;

  constructor(host: ConnectionHost, rpc: JsonRpc, events: EventBuilder, work: Work, thread: Thread) {
    this.#host = host;
    this.#rpc = rpc;
    this.#events = events;
    this.#work = work;
    this.#thread = thread;
  }

  /** Where a message about that turn, of any thread, comes from. */
  originOf(turnId: unknown): CallOrigin {
    const open = this.#open;
    const promptId = this.#work.promptIdOf(turnId);
    if (open?.prompt && (turnId === null || promptId === open.prompt.id)) return {};
    return { background: true, promptId, inTask: turnId !== open?.id };
  }

  prompt(prompt: Prompt): Promise<ResultEvent | null> {
    return this.#run(prompt, async () => {
      const settings = { ...this.#thread.turnSettings, outputSchema: prompt.outputSchema };
      await this.#thread.request('turn/start', { ...(await inputOf(prompt, this.#rpc)), ...settings });
    });
  }

  async compact(prompt: Prompt): Promise<ResultEvent | null> {
    if (prompt.text !== '') throw new ActiveCliError('unsupported', 'Codex takes no instructions for a compaction.');
    return this.#run(prompt, () => this.#thread.request('thread/compact/start'));
  }

  /** Codex accepts the text at once, but drops it if the turn is interrupted before the next model call. */
  async steer(prompt: Prompt, onTaken: () => void): Promise<void> {
    const open = this.#open;
    const input = await inputOf(prompt, this.#rpc);
    if (open === null || open !== this.#open) return;
    return new Promise((resolve) => {
      open.steered.set(prompt.id, { onTaken, resolve });
      this.#onceStarted(() => {
        this.#thread.request('turn/steer', { ...input, expectedTurnId: open.id }).catch(() => resolve());
      });
    });
  }

  /** Codex refuses only if the turn has just ended. */
  interrupt(): void {
    this.#onceStarted(() =>
      this.#rpc.send('turn/interrupt', { threadId: this.#thread.id, turnId: this.#open?.id }, () => {}),
    );
  }

  onStarted(turn: JsonObject): void {
    // An open turn that has started is over, and only waits for its work to end or its rows to be saved.
    if (this.#open?.id !== null) this.#open = this.#beginAgentTurn(turn);
    this.#open.id = asString(turn.id);
    this.#work.assign(turn.id, this.#open.prompt?.id ?? null);
    for (const act of this.#open.onStart.splice(0)) act();
  }

  onItem({ clientId }: JsonObject): void {
    const steered = this.#open?.steered.get(clientId);
    steered?.onTaken();
    steered?.resolve();
  }

  /** Ends the open turn. An interrupted one ends only once its commands and subagents have. */
  async onCompleted(entry: JsonObject, updates: readonly Update[], end: TurnEndUpdate): Promise<void> {
    const turn = asObject(asObject(entry.params).turn);
    const open = this.#open;
    if (open === null || open.id === null || open.id !== turn.id) {
      this.#events.emit(entry, updates, this.originOf(turn.id));
      return;
    }
    const origin = this.originOf(open.id);
    if (end.status === 'interrupted') await this.#work.endTurn(open.id);
    await this.#thread.save();
    const reply = asString(asObjects(turn.items).findLast(({ type }) => type === 'agentMessage')?.text);
    const outcome = outcomeOf(end, open.prompt?.outputSchema === undefined ? null : reply);
    this.#close(open, this.#events.endTurn(entry, updates, outcome, origin));
  }

  #run(prompt: Prompt, start: () => Promise<unknown>): Promise<ResultEvent | null> {
    return new Promise((resolve, reject) => {
      const earlier = this.#open;
      const open = createTurn(prompt, resolve);
      if (earlier !== null) this.#close(earlier, null);
      this.#open = open;
      // Codex adds a prompt to a turn of its own that is running, so that turn becomes the prompt's.
      if (earlier !== null) this.onStarted({ id: earlier.id });
      start().catch((error: unknown) => {
        reject(error);
        this.#close(open, null);
      });
    });
  }

  #beginAgentTurn({ id, rootTurnId }: JsonObject): OpenTurn {
    const promptId = this.#work.promptIdOf(rootTurnId);
    const turn = this.#host.beginAgentTurn(promptId === null ? [] : [promptId]);
    this.#work.assign(id, turn.promptId);
    return createTurn(null, (result) => turn.end(result));
  }

  #onceStarted(act: () => void): void {
    if (this.#open?.id === null) this.#open.onStart.push(act);
    else if (this.#open !== null) act();
  }

  #close(turn: OpenTurn, result: ResultEvent | null): void {
    if (this.#open === turn) this.#open = null;
    for (const { resolve } of turn.steered.values()) resolve();
    turn.resolve(result);
  }
}

function createTurn(prompt: Prompt | null, resolve: OpenTurn['resolve']): OpenTurn {
  return { prompt, resolve, id: null, onStart: [], steered: new Map() };
}
