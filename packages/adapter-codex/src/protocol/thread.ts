import type { JsonObject } from '@activecli/events';
import { asObject, asObjects, asString } from '@activecli/events/wire';
import { ActiveCliError, PermissionMode } from '@activecli/session';
import { invalidOption, type JsonRpc } from '@activecli/session/adapter';
import { standaloneRows } from '../store/rows.js';
import type { Handshake } from './handshake.js';
import { listAll } from './list-all.js';

/** The conversation's thread, and the settings that its next turn starts with. */
export class Thread {
  readonly id: string;
  readonly handshake: Handshake;
  /** Whether an older Codex began the thread, and stores it in a form that can't be cut or fully listed. */
  readonly isLegacy: boolean;
  model: string;
  readonly #rpc: JsonRpc;
  #chosenMode: PermissionMode | null;
  #effort: string | null = null;

  constructor(rpc: JsonRpc, handshake: Handshake) {
    this.id = asString(asObject(handshake.opened.thread).id) ?? '';
    this.handshake = handshake;
    this.isLegacy = asObject(handshake.opened.thread).historyMode === 'legacy';
    this.model = asString(handshake.opened.model) ?? '';
    this.#rpc = rpc;
    this.#chosenMode = handshake.policy.mode;
  }

  /** What `turn/start` takes beside the input. Every turn states it, so that nothing of an earlier one lingers. */
  get turnSettings(): JsonObject {
    const mode = this.#chosenMode;
    const effort = this.#effort ?? this.handshake.config.model_reasoning_effort ?? null;
    return {
      ...(mode !== null && this.handshake.policy.forTurn(mode)),
      // This only tells the model to plan. The policy is what keeps it from editing.
      collaborationMode: {
        mode: mode === PermissionMode.PLAN ? 'plan' : 'default',
        settings: { model: this.model, reasoning_effort: effort, developer_instructions: null },
      },
    };
  }

  request(method: string, params: JsonObject = {}): Promise<JsonObject> {
    return this.#rpc.request(method, { threadId: this.id, ...params });
  }

  /** Adds a message in the developer's role, which the model gets with its next call. */
  async tell(text: string): Promise<void> {
    const items = [{ type: 'message', role: 'developer', content: [{ type: 'input_text', text }] }];
    await this.request('thread/inject_items', { items });
  }

  /** The rollout of this thread or of one of its subagents, as one file. It is empty if there is none. */
  async rowsOf(threadId: string): Promise<JsonObject[]> {
    const { files } = this.handshake;
    const latest = await files.latestOf(threadId);
    return latest === null ? [] : standaloneRows(await files.allRows(threadId, latest));
  }

  /** Saves the new rows of this thread, or of one of its subagents, if the host has a store. */
  save(threadId: string = this.id): Promise<void> | undefined {
    return this.handshake.store?.save(this.id, threadId);
  }

  /** @throws `mode_unavailable` if the mode needs a thread that was opened with other settings. */
  switchMode(mode: PermissionMode): void {
    const { policy } = this.handshake;
    if (!policy.isGuarded || !policy.needsGuard(mode)) {
      throw new ActiveCliError('mode_unavailable', `Codex needs a new process to change to ${mode}.`);
    }
    this.#chosenMode = mode;
  }

  /**
   * Goes on from an approved plan. A thread that was opened to ask about every call can't leave them to Codex's reviewer.
   * @returns The mode that the thread is then in.
   */
  leavePlanFor(mode: PermissionMode): PermissionMode {
    const lacksReviewer = mode === PermissionMode.AUTO && !this.handshake.policy.needsGuard(mode);
    this.#chosenMode = lacksReviewer ? PermissionMode.AUTO_EDIT : mode;
    return this.#chosenMode;
  }

  /** Codex passes any word on to the API, so the level is checked here if Codex knows the model. */
  async setEffort(level: string | null): Promise<void> {
    const models = level === null ? [] : await listAll(this.#rpc, 'model/list', { includeHidden: true });
    const known = models.find(({ model }) => model === this.model);
    const levels = asObjects(known?.supportedReasoningEfforts).map(({ reasoningEffort }) => reasoningEffort);
    if (known !== undefined && !levels.includes(level)) {
      throw invalidOption(`${this.model} has no effort "${level}". It has ${levels.join(', ')}.`);
    }
    this.#effort = level;
  }
}
