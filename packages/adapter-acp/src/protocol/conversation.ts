import type { JsonObject, ResultEvent, Update } from '@activecli/events';
import { asObject, asString } from '@activecli/events/wire';
import { ActiveCliError, type CallOrigin, type ConnectionHost, type ContextUsage } from '@activecli/session';
import type { JsonRpc } from '@activecli/session/adapter';
import { type AgentProfile, setupOf } from '../agent-profile.js';
import { type MessageStream, updateOf } from './message-stream.js';
import { ModeControl } from './mode-control.js';
import { SessionSettings } from './session-settings.js';
import { ToolPermissions } from './tool-permissions.js';

const CANCEL_REPEAT_MS = 250;

/** An open session of the agent's: its turns, and the updates and requests that come of them. */
export class Conversation {
  readonly id: string;
  readonly settings: SessionSettings;
  readonly modes: ModeControl;
  readonly permissions: ToolPermissions;
  /** The agent's latest measure of its context. */
  context: ContextUsage | null = null;
  hasPrompted = false;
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

  /** @param session - The reply that opened it. */
  constructor(profile: AgentProfile, host: ConnectionHost, rpc: JsonRpc, stream: MessageStream, session: JsonObject) {
    const id = asString(session.sessionId);
    if (!id) throw new ActiveCliError('protocol_error', `${profile.name} opened a session without an id.`);
    this.id = id;
    this.settings = new SessionSettings(profile.name, rpc, session);
    this.modes = new ModeControl(profile, host, this.settings);
    this.permissions = new ToolPermissions(profile, host, stream, this.modes);
    this.#rpc = rpc;
    this.#stream = stream;
    this.#instructions = host.options.resume ? undefined : setupOf(host.context).instructions;
  }

  get origin(): CallOrigin {
    return { background: this.#turn !== 'running' };
  }

  get isInTurn(): boolean {
    return this.#turn !== 'none';
  }

  /**
   * @param compose - Gives the prompt's blocks, once it is ready to be written.
   * @param reopening - What the prompt must wait for, such as a reload of the session.
   * @param onSuccess - More updates, for a turn that completes.
   */
  async prompt(
    compose: () => readonly JsonObject[],
    reopening: Promise<unknown> | null,
    onSuccess: readonly Update[] = [],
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
    this.hasPrompted = true;
    this.#hasModelBegun = false;
    return new Promise((finish) => {
      this.#rpc.send('session/prompt', { sessionId: this.id, prompt: content }, (response) => {
        this.#turn = 'none';
        clearInterval(this.#cancelTimer);
        this.permissions.requests.cancelAll();
        finish(this.#stream.endTurn(response, this.id, onSuccess));
      });
    });
  }

  interrupt(): void {
    this.#isCancelled = true;
    this.#withdrawPrompt?.();
    if (this.#turn !== 'running') return;
    const cancel = { jsonrpc: '2.0', method: 'session/cancel', params: { sessionId: this.id } };
    // Recorded first, so that the calls of open requests count as interrupted and not as denied.
    this.#stream.record(cancel);
    // An agent that waits for an answer does not notice the cancel.
    this.permissions.requests.cancelAll();
    const sendCancel = (): void => this.#rpc.notify(cancel.method, cancel.params);
    sendCancel();
    // An agent that is still setting the turn up has nothing to cancel yet, and forgets that it was told to.
    clearInterval(this.#cancelTimer);
    if (!this.#hasModelBegun) this.#cancelTimer = setInterval(sendCancel, CANCEL_REPEAT_MS).unref();
  }

  close(): void {
    clearInterval(this.#cancelTimer);
  }

  onPermissionRequest(message: JsonObject): void {
    this.#modeMayHaveChanged = true;
    this.#hasModelBegun = true;
    this.permissions.serve(message, this.origin, this.#isCancelled && this.#turn === 'running');
  }

  onUpdate(message: JsonObject): void {
    const { decoder, events } = this.#stream;
    const isOurs = asObject(message.params).sessionId === this.id;
    const updates = isOurs ? decoder.decode(message) : [];
    const described = isOurs ? decoder.latestCall : null;
    const { sessionUpdate } = updateOf(message);
    if (described !== null) this.#modeMayHaveChanged = true;
    this.#hasModelBegun ||= updates.some(({ type }) => type === 'text' || type === 'thinking' || type === 'tool_call');
    if (isOurs && (sessionUpdate === 'current_mode_update' || sessionUpdate === 'config_option_update')) {
      this.settings.follow(updateOf(message));
      this.modes.check();
    }
    this.context = updates.find((update) => update.type === 'usage')?.context ?? this.context;
    events.emit(message, updates, this.origin);
    if (described !== null) this.permissions.onDescribed(described.call);
  }
}
