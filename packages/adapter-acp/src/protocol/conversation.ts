import { resolve, sep } from 'node:path';
import type { JsonObject, ResultEvent } from '@activecli/events';
import { asNumber, asObject, asString } from '@activecli/events/wire';
import { ActiveCliError, type CallOrigin, type ConnectionHost } from '@activecli/session';
import type { AgentProfile } from '../agent-profile.js';
import { chunkTextOf, updateOf } from '../events/envelope.js';
import { AcpResultEvent } from '../events/result-event.js';
import { AcpGenericEvent, AcpToolCallEvent, AcpToolResultEvent } from '../events/update-events.js';
import { BlockJoiner } from './block-joiner.js';
import type { JsonRpc } from './json-rpc.js';
import { ModeKeeper } from './mode-keeper.js';
import { PermissionBroker } from './permission-broker.js';
import { Selector } from './selector.js';
import { changesFiles, ToolCalls, type TrackedCall } from './tool-calls.js';

/** An open session of the agent's: its turns, and the updates and requests that come of them. */
export class Conversation {
  readonly id: string;
  readonly modes: ModeKeeper;
  readonly models: Selector;
  readonly permissions: PermissionBroker;
  readonly #agent: string;
  readonly #host: ConnectionHost;
  readonly #rpc: JsonRpc;
  readonly #calls: ToolCalls;
  /** There is one while a prompt is in flight. */
  #blocks: BlockJoiner | null = null;
  #isCancelled = false;
  #withdrawPrompt: (() => void) | null = null;
  #toolsHaveRun = false;
  #costUsd: number | null = null;

  constructor(profile: AgentProfile, host: ConnectionHost, rpc: JsonRpc, session: JsonObject) {
    const id = asString(session.sessionId);
    if (!id) throw new ActiveCliError('protocol_error', `${profile.name} opened a session without an id.`);
    this.id = id;
    this.modes = new ModeKeeper(profile, host, new Selector(rpc, session, 'mode'));
    this.models = new Selector(rpc, session, 'model');
    this.permissions = new PermissionBroker(host, this.modes, profile.protectedPaths);
    this.#agent = profile.name;
    this.#host = host;
    this.#rpc = rpc;
    this.#calls = new ToolCalls(profile.refineCall);
  }

  get origin(): CallOrigin {
    return { background: this.#blocks === null };
  }

  async prompt(content: readonly JsonObject[]): Promise<ResultEvent | null> {
    this.#isCancelled = false;
    const modeIsSet = this.modes.beforePrompt(this.#toolsHaveRun);
    if (modeIsSet !== null) {
      await Promise.race([modeIsSet, new Promise<void>((withdraw) => (this.#withdrawPrompt = withdraw))]);
      if (this.#isCancelled) return null;
    }
    this.#toolsHaveRun = false;
    const blocks = new BlockJoiner(this.#host);
    this.#blocks = blocks;
    return new Promise((finish) => {
      const params = { sessionId: this.id, prompt: content };
      this.#rpc.send('session/prompt', params, (response) => finish(this.#endTurn(response, blocks)));
    });
  }

  interrupt(): void {
    this.#isCancelled = true;
    this.#withdrawPrompt?.();
    if (this.#blocks === null) return;
    this.#calls.interruptAll();
    // An agent that waits for an answer does not notice the cancel.
    this.permissions.cancelAll();
    this.#rpc.notify('session/cancel', { sessionId: this.id });
  }

  onPermissionRequest(message: JsonObject): void {
    this.#blocks?.finish();
    this.#toolsHaveRun = true;
    const tracked = this.#calls.track(asObject(asObject(message.params).toolCall));
    const isCancelled = this.#isCancelled && this.#blocks !== null;
    if (isCancelled) tracked.failure = 'interrupted';
    this.permissions.serve(message, tracked, this.origin, isCancelled).catch(this.#host.fail);
  }

  onUpdate(message: JsonObject): void {
    const update = updateOf(message);
    const isOurs = asObject(message.params).sessionId === this.id;
    switch (isOurs ? update.sessionUpdate : null) {
      case 'agent_message_chunk':
      case 'agent_thought_chunk':
        // Text between turns, such as the announcement of a mode, is no reply.
        if (this.#blocks === null || chunkTextOf(message) === null) break;
        this.#blocks.add(message);
        return;
      case 'tool_call':
      case 'tool_call_update':
        if (this.#calls.isAfterthought(update)) break;
        this.#onToolUpdate(message, this.#calls.track(update));
        return;
      case 'current_mode_update':
      case 'config_option_update':
        this.models.follow(update);
        this.modes.onUpdate(update);
        break;
      case 'usage_update': {
        const { amount, currency } = asObject(update.cost);
        if (currency === 'USD') this.#costUsd = asNumber(amount);
        break;
      }
    }
    this.#host.emit(new AcpGenericEvent(message), this.origin);
  }

  #onToolUpdate(message: JsonObject, tracked: TrackedCall): void {
    const { result, isAnnounced } = tracked;
    this.#toolsHaveRun = true;
    tracked.isAnnounced = true;
    if (!isAnnounced) {
      this.#blocks?.finish();
      this.#host.emit(new AcpToolCallEvent(message, tracked.call), this.origin);
    }
    if (result !== null) this.#host.emit(new AcpToolResultEvent(message, result), this.origin);
    else if (isAnnounced) this.#host.emit(new AcpGenericEvent(message), this.origin);
    if (result?.status === 'succeeded' && !tracked.wasApproved) this.#reportUnapprovedEdit(tracked);
  }

  /** The agent's own allow rules come before any request. That can't be prevented from here, but it can be told. */
  #reportUnapprovedEdit({ call }: TrackedCall): void {
    if (!this.modes.expectsAsking || !changesFiles(call)) return;
    // Agents keep their plan files outside the workspace, and write them unasked.
    const workspace = resolve(this.#host.options.workingDirectory);
    const edited = call.paths.find((path) => resolve(workspace, path).startsWith(workspace + sep));
    if (edited === undefined) return;
    const message = `${this.#agent} changed ${edited} without approval. Remove the rule in its settings that allows this.`;
    this.#host.reportError(new ActiveCliError('mode_unavailable', message));
  }

  #endTurn(response: JsonObject, blocks: BlockJoiner): ResultEvent {
    blocks.finish();
    this.#blocks = null;
    this.permissions.cancelAll();
    this.#calls.forgetAll();
    const result = new AcpResultEvent(response, {
      sessionId: this.id,
      text: blocks.lastText,
      costUsd: this.#costUsd,
      wasCancelled: this.#isCancelled,
    });
    this.#host.emit(result);
    return result;
  }
}
