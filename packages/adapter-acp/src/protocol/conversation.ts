import type { JsonObject, NoticeUpdate, ResultEvent, Update } from '@activecli/events';
import { updateOf } from '@activecli/events/acp';
import { asObject, asString } from '@activecli/events/wire';
import { ActiveCliError, type ConnectionHost, type ContextUsage } from '@activecli/session';
import type { CallOrigin, JsonRpc } from '@activecli/session/adapter';
import { type AgentProfile, setupOf } from '../agent-profile.js';
import { StreamWatch } from './lost-stream.js';
import type { MessageStream } from './message-stream.js';
import { ModeControl } from './mode-control.js';
import { SessionSettings } from './session-settings.js';
import { type Settle, ToolPermissions } from './tool-permissions.js';

const CANCEL_REPEAT_MS = 250;

/** An open session of the agent's: its turns, and the updates and requests that come of them. */
export class Conversation {
  readonly id: string;
  readonly settings: SessionSettings;
  readonly modes: ModeControl;
  readonly permissions: ToolPermissions;
  /** The agent's latest measure of its context. */
  context: ContextUsage | null = null;
  /** Whether this process has added any. */
  hasMessages = false;
  readonly #host: ConnectionHost;
  readonly #replay: () => Promise<JsonObject[]>;
  readonly #rpc: JsonRpc;
  readonly #stream: MessageStream;
  /** `preparing` lasts from the call of `prompt` until the prompt is written. */
  #turn: 'none' | 'preparing' | 'running' = 'none';
  #isCancelled = false;
  #withdrawPrompt: (() => void) | null = null;
  #modeMayHaveChanged = false;
  /** Whether the model has said or done anything in this turn. */
  #hasModelBegun = false;
  /** The workspace's instructions, until a prompt has brought them. A resumed conversation has had them. */
  #instructions: string | undefined;
  #cancelTimer: NodeJS.Timeout | undefined;
  #watch: StreamWatch | null = null;
  /** Resolves with the response to the latest prompt. */
  #response: Promise<unknown> | null = null;
  /** The model that the decoder was last told of. */
  #model: string | null = null;

  /**
   * @param session - The reply that opened it.
   * @param replay - Loads the session again, and gives the notifications that tell it.
   */
  constructor(
    profile: AgentProfile,
    host: ConnectionHost,
    rpc: JsonRpc,
    stream: MessageStream,
    session: JsonObject,
    replay: () => Promise<JsonObject[]>,
  ) {
    const id = asString(session.sessionId);
    if (!id) throw new ActiveCliError('protocol_error', `${profile.name} opened a session without an id.`);
    this.id = id;
    this.settings = new SessionSettings(profile.name, rpc, session);
    this.modes = new ModeControl(profile, host, this.settings);
    this.permissions = new ToolPermissions(profile, host, stream, this.modes);
    this.#host = host;
    this.#replay = replay;
    this.#rpc = rpc;
    this.#stream = stream;
    this.#instructions = host.options.resume ? undefined : setupOf(host.context).instructions;
  }

  get origin(): CallOrigin {
    return { background: this.#turn !== 'running' };
  }

  get isInterrupted(): boolean {
    return this.#isCancelled && this.#turn === 'running';
  }

  get isInTurn(): boolean {
    return this.#turn !== 'none';
  }

  /**
   * @param compose - Gives the prompt's blocks, once it is ready to be written.
   * @param reopening - What the prompt must wait for, such as a reload of the session.
   * @param onSuccess - Gives a notice for a turn that completes, unless the agent gives its own.
   */
  async prompt(
    compose: () => readonly JsonObject[],
    reopening: Promise<unknown> | null,
    onSuccess: () => NoticeUpdate | null,
  ): Promise<ResultEvent | null> {
    this.#isCancelled = false;
    this.#turn = 'preparing';
    try {
      const ready =
        reopening?.then(() => this.modes.beforePrompt(true)) ?? this.modes.beforePrompt(this.#modeMayHaveChanged);
      if (ready !== null)
        await Promise.race([ready, new Promise<void>((withdraw) => (this.#withdrawPrompt = withdraw))]);
    } finally {
      this.#turn = 'none';
    }
    if (this.#isCancelled) return null;
    const content = [...compose()];
    const isCommand = /^\s*\//.test(asString(content[0]?.text) ?? '');
    this.#modeMayHaveChanged = isCommand;
    if (this.#instructions !== undefined && !isCommand) {
      content.push({ type: 'text', text: this.#instructions });
      this.#instructions = undefined;
    }
    this.#turn = 'running';
    this.hasMessages = true;
    this.#hasModelBegun = false;
    this.#noteModel();
    const watch = this.#startWatch();
    const ending = new Promise<ResultEvent>((finish, fail) => {
      this.#rpc.send('session/prompt', { sessionId: this.id, prompt: content }, (response) => {
        this.close();
        this.permissions.requests.cancelAll();
        const end = (): void => {
          [this.#turn, this.#watch] = ['none', null];
          finish(this.#stream.endTurn(response, this.id, onSuccess()));
        };
        if (watch?.wasLost(response, this.#isCancelled)) this.#recover(watch).then(end).catch(fail);
        else end();
      });
    });
    this.#response = ending;
    return ending;
  }

  interrupt(): void {
    this.#isCancelled = true;
    this.#withdrawPrompt?.();
    if (this.#turn !== 'running') return;
    const cancel = { jsonrpc: '2.0', method: 'session/cancel', params: { sessionId: this.id } };
    // Recorded first, so that the calls of open requests count as interrupted and not as denied.
    this.#stream.record(cancel);
    const sendCancel = (): void => this.#rpc.notify(cancel.method, cancel.params);
    sendCancel();
    // An agent that waits for an answer does not notice the cancel. One that is answered first stores a refusal.
    this.permissions.requests.cancelAll();
    // An agent that is still setting the turn up has nothing to cancel yet, and forgets that it was told to.
    clearInterval(this.#cancelTimer);
    if (!this.#hasModelBegun) this.#cancelTimer = setInterval(sendCancel, CANCEL_REPEAT_MS).unref();
  }

  /**
   * An agent may not have told its last reply yet, and stores a command that the signal ends as having ended by itself.
   * One that is still setting the turn up would forget the cancel, and go on working.
   */
  windDown(): Promise<unknown> | null {
    if (this.#turn !== 'running' || !this.#hasModelBegun) return null;
    this.interrupt();
    return this.#response;
  }

  close(): void {
    clearInterval(this.#cancelTimer);
    this.#watch?.end();
  }

  onPermissionRequest(message: JsonObject, settle?: Settle): void {
    this.#modeMayHaveChanged = true;
    this.#hasModelBegun = true;
    this.permissions.serve(message, this.origin, this.isInterrupted, settle);
  }

  onUpdate(message: JsonObject): void {
    const { decoder, events } = this.#stream;
    if (asObject(message.params).sessionId !== this.id) {
      events.emit(message, [], this.origin);
      return;
    }
    const { sessionUpdate } = updateOf(message);
    if (sessionUpdate === 'current_mode_update' || sessionUpdate === 'config_option_update') {
      this.settings.follow(updateOf(message));
      this.modes.check();
    }
    const updates = decoder.decode(message);
    const described = decoder.latestCall;
    if (described !== null) this.#modeMayHaveChanged = true;
    this.emit(message, updates);
    if (described !== null) this.permissions.onDescribed(described.call);
  }

  /** Emits a notification with the updates that it was decoded to. */
  emit(message: JsonObject, updates: readonly Update[]): void {
    this.#hasModelBegun ||= updates.some(isFromModel);
    for (const update of updates) if (update.type === 'usage') this.context = update.context ?? this.context;
    this.#watch?.follow(message, updates);
    this.#stream.emit(message, this.origin, updates);
  }

  #noteModel(): void {
    const model = this.settings.model.current;
    if (model !== this.#model) this.#stream.note('model', { sessionId: this.id, model });
    this.#model = model;
  }

  #startWatch(): StreamWatch | null {
    const { awaitsAnswer } = setupOf(this.#host.context);
    if (awaitsAnswer === undefined) return null;
    this.#watch = new StreamWatch({
      isWaitingUnheard: async () => !this.permissions.isAnyOpen && (await awaitsAnswer(this.id)),
      catchUp: () => new Promise((resume) => this.#rpc.send('_activecli/ping', {}, () => resume())),
      cancel: () => this.#rpc.notify('session/cancel', { sessionId: this.id }),
    });
    return this.#watch;
  }

  /** Loading the session again starts its reports again, and tells what was missed. */
  async #recover(watch: StreamWatch): Promise<void> {
    const wasCancelled = this.#isCancelled;
    this.#watch = null;
    const { missed, isWhole } = watch.missedIn(await this.#replay());
    for (const message of missed) this.onUpdate(message);
    if (!wasCancelled) this.#stream.note('stream_lost', { sessionId: this.id, wasRecovered: isWhole });
  }
}

/** opencode's tokens can come before the reply that they were spent on. */
function isFromModel(update: Update): boolean {
  const { type } = update;
  return type === 'usage' ? update.usage !== undefined : type === 'text' || type === 'thinking' || type === 'tool_call';
}
