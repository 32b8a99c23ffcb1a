import type { JsonObject, ResultEvent, TurnEndUpdate, Update, Usage } from '@activecli/events';
import { addUsage, asObject, asObjects, asString } from '@activecli/events/wire';
import { ActiveCliError, type ConnectionHost, type Prompt } from '@activecli/session';
import type { CallOrigin, EventBuilder, JsonRpc, PermissionRequests } from '@activecli/session/adapter';
import type { CallMeter } from './call-meter.js';
import type { HostInstructions } from './host-instructions.js';
import { PlanReview } from './plan-review.js';
import { inputOf } from './prompt-input.js';
import type { Thread } from './thread.js';
import { outcomeWithOutput } from './turn-outcome.js';
import type { Work } from './work.js';

/** A turn of the conversation's own thread. */
interface OpenTurn {
  /** `null` for a turn that Codex began by itself. */
  readonly prompt: Prompt | null;
  readonly resolve: (result: ResultEvent | null) => void;
  readonly reject: (error: unknown) => void;
  /** `null` until Codex says that the turn has started. Before that it can't be steered or interrupted. */
  id: string | null;
  isInterrupted: boolean;
  /** The tokens of the turns that Codex has ended for this prompt. It ends one with each plan. */
  usage: Usage | undefined;
  readonly review: PlanReview;
  /** What waits for that start. */
  readonly onStart: (() => void)[];
  /** By the id of each steered prompt that the model has not been given, who waits for that. */
  readonly steered: Map<unknown, { readonly onTaken: () => void; readonly resolve: () => void }>;
}

/** The parts of a conversation that its turns use. */
export interface TurnParts {
  readonly events: EventBuilder;
  readonly work: Work;
  readonly thread: Thread;
  readonly permissions: PermissionRequests;
  readonly instructions: HostInstructions;
  readonly meter: CallMeter;
}

/** Starts, steers, interrupts and ends the turns of the conversation's own thread. */
export class Turns {
  readonly #host: ConnectionHost;
  readonly #rpc: JsonRpc;
  readonly #parts: TurnParts;
  readonly #events: EventBuilder;
  readonly #work: Work;
  readonly #thread: Thread;
  #open: OpenTurn | null = null;
  /** The prompt whose plan the host has. Codex's turn for it is over, and Codex may begin one of its own meanwhile. */
  #underReview: OpenTurn | null = null;

  constructor(host: ConnectionHost, rpc: JsonRpc, parts: TurnParts) {
    this.#host = host;
    this.#rpc = rpc;
    this.#parts = parts;
    this.#events = parts.events;
    this.#work = parts.work;
    this.#thread = parts.thread;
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
      await Promise.all([this.#parts.instructions.give(), this.#parts.meter.idle]);
      await this.#start(prompt, await inputOf(prompt, this.#rpc));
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
    if (open === null || open !== this.#open || open === this.#underReview) return;
    return new Promise((resolve) => {
      open.steered.set(prompt.id, { onTaken, resolve });
      this.#onceStarted(() => {
        this.#thread.request('turn/steer', { ...input, expectedTurnId: open.id }).catch(() => resolve());
      });
    });
  }

  /** Codex refuses only if the turn has just ended. */
  interrupt(): void {
    const open = this.#underReview ?? this.#open;
    if (open !== null) open.isInterrupted = true;
    open?.review.cancel();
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

  /** Takes the message that completes an item of the conversation's own thread. */
  onItem(entry: JsonObject): void {
    const { type, clientId } = asObject(asObject(entry.params).item);
    if (type === 'plan') this.#open?.review.propose(entry);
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
    if (end.usage) open.usage = open.usage ? addUsage(open.usage, end.usage) : end.usage;
    await this.#parts.meter.idle;
    const isReviewed = end.status === 'completed' && open.review.hasProposal && open.prompt?.outputSchema === undefined;
    if (isReviewed && (await this.#goOnFromPlan(open, () => this.#events.emit(entry, updates, origin)))) return;
    const status = isReviewed && open.isInterrupted ? 'interrupted' : end.status;
    if (status === 'interrupted') await this.#work.endTurn(String(turn.id));
    await this.#thread.save();
    const reply = asString(asObjects(turn.items).findLast(({ type }) => type === 'agentMessage')?.text);
    const outcome = outcomeWithOutput(
      { ...end, status, ...(open.usage && { usage: open.usage }) },
      open.prompt?.outputSchema === undefined ? null : reply,
    );
    // A plan that is still open stays the turn's text, whatever the model has said to its denial.
    const { unapproved } = open.review;
    const text = unapproved !== null && { text: [unapproved, isReviewed ? null : reply].filter(Boolean).join('\n\n') };
    this.#close(open, this.#events.endTurn(entry, updates, { ...outcome, ...text }, origin));
  }

  /** @returns Whether Codex is starting another turn for the same prompt. */
  async #goOnFromPlan(open: OpenTurn, emitEnd: () => void): Promise<boolean> {
    const { prompt, review } = open;
    await this.#thread.save();
    if (prompt === null || open.isInterrupted || open !== this.#open) return false;
    this.#underReview = open;
    const word = await review.ask();
    this.#underReview = null;
    if (word === null || open.isInterrupted) return false;
    emitEnd();
    // A turn with no input adds no prompt to the conversation.
    this.#begin(open, () => this.#thread.tell(word).then(() => this.#start(prompt, { input: [] })));
    return true;
  }

  async #start({ outputSchema }: Prompt, input: JsonObject): Promise<void> {
    await this.#thread.request('turn/start', { ...input, ...this.#thread.turnSettings, outputSchema });
  }

  #begin(open: OpenTurn, start: () => Promise<unknown>): void {
    const earlier = this.#open === open ? null : this.#open;
    if (earlier !== null) this.#close(earlier, null);
    open.id = null;
    this.#open = open;
    // Codex adds a prompt to a turn of its own that is running, so that turn becomes the prompt's.
    if (earlier !== null) this.onStarted({ id: earlier.id });
    start().catch((error: unknown) => {
      open.reject(error);
      this.#close(open, null);
    });
  }

  #run(prompt: Prompt, start: () => Promise<unknown>): Promise<ResultEvent | null> {
    return new Promise((resolve, reject) => this.#begin(this.#createTurn(prompt, resolve, reject), start));
  }

  #beginAgentTurn({ id, rootTurnId }: JsonObject): OpenTurn {
    const promptId = this.#work.promptIdOf(rootTurnId);
    const turn = this.#host.beginAgentTurn(promptId === null ? [] : [promptId]);
    this.#work.assign(id, turn.promptId);
    return this.#createTurn(null, (result) => turn.end(result));
  }

  #createTurn(prompt: Prompt | null, resolve: OpenTurn['resolve'], reject: OpenTurn['reject'] = () => {}): OpenTurn {
    const review = new PlanReview(this.#host, this.#events, this.#parts.permissions, this.#thread);
    const state = { id: null, isInterrupted: false, usage: undefined };
    return { prompt, resolve, reject, review, ...state, onStart: [], steered: new Map() };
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
