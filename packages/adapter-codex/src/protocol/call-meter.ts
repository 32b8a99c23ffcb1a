import type { JsonObject } from '@activecli/events';
import { asObject, asObjects } from '@activecli/events/wire';
import { ActiveCliError, type ConnectionHost } from '@activecli/session';
import type { JsonRpc } from '@activecli/session/adapter';
import type { RolloutFiles } from '../store/rollout-files.js';
import { rowsIn } from '../store/rows.js';

/** The items that a model call has asked for, and that may take long. */
const TOOL_ITEMS: readonly unknown[] = ['commandExecution', 'fileChange', 'mcpToolCall', 'collabAgentToolCall'];

/**
 * Finds model calls in the rollouts, for a host that prices them. Codex stores a call's tokens as the call ends, but
 * reports them only once its tools have run, and never those of its reviewer.
 */
export class CallMeter {
  /** Resolves once every call that was looked for is reported. */
  idle: Promise<void> = Promise.resolve();
  readonly #host: ConnectionHost;
  readonly #rpc: JsonRpc;
  readonly #files: RolloutFiles;
  readonly #report: (record: JsonObject) => void;
  readonly #isOn: boolean;
  /** By its path, how much of each file has been read. */
  readonly #offsets = new Map<string, number>();
  /** By its path, the thread of each file that is watched. */
  readonly #watched = new Map<string, string>();
  /** The threads whose latest call Codex has yet to report. */
  readonly #waiting = new Set<unknown>();

  /** @param report - Takes each `token_usage_record`, though Codex may have reported its call. */
  constructor(host: ConnectionHost, rpc: JsonRpc, files: RolloutFiles, report: (record: JsonObject) => void) {
    this.#host = host;
    this.#rpc = rpc;
    this.#files = files;
    this.#report = report;
    this.#isOn = (host.options.price ?? host.options.budget) !== null;
  }

  /** Passes over what a thread has stored so far. */
  skipStored(threadId: string): void {
    this.#enqueue(async () => {
      const path = await this.#files.pathOf(threadId);
      if (path !== null) this.#offsets.set(path, (await this.#files.sizeOf(path)) ?? 0);
    });
  }

  /** Takes each message that Codex sends unasked. @returns Whether it was meant for the meter alone. */
  follow({ method, params }: JsonObject): boolean {
    const { threadId, item, watchId } = asObject(params);
    if (method === 'thread/tokenUsage/updated') this.#waiting.delete(threadId);
    if (method === 'item/autoApprovalReview/completed') this.#enqueue(() => this.#readReviewers(threadId));
    if (
      method === 'item/tool/requestUserInput' ||
      (method === 'item/started' && TOOL_ITEMS.includes(asObject(item).type))
    ) {
      this.#waiting.add(threadId);
      this.#enqueue(() => this.#readThread(String(threadId)));
    }
    if (method !== 'fs/changed' || !this.#watched.has(String(watchId))) return false;
    if (this.#waiting.size > 0) this.#enqueue(() => this.#read(String(watchId), this.#watched.get(String(watchId))));
    return true;
  }

  /** A tool starts as soon as the model has written it, which can be before the call's end. So the file is watched. */
  async #readThread(threadId: string): Promise<void> {
    const path = await this.#files.pathOf(threadId);
    if (path === null) return;
    if (this.#watched.size < this.#watched.set(path, threadId).size)
      await this.#rpc.request('fs/watch', { watchId: path, path });
    await this.#read(path, threadId);
  }

  async #readReviewers(threadId: unknown): Promise<void> {
    const { data } = await this.#rpc.request('thread/list', { sourceKinds: ['subAgentOther'], sortKey: 'updated_at' });
    for (const { id, parentThreadId, path, model } of asObjects(data)) {
      if (parentThreadId === threadId) await this.#read(String(path), id, model);
    }
  }

  /** @param model - For a release whose records name none. */
  async #read(path: string, threadId: unknown, model?: unknown): Promise<void> {
    const offset = this.#offsets.get(path) ?? 0;
    const { bytes } = (await this.#files.read(path, offset)) ?? { bytes: Buffer.alloc(0) };
    this.#offsets.set(path, offset + bytes.length);
    for (const row of rowsIn(bytes)) {
      // A subagent's file can begin with a copy of its parent's.
      if (row.type !== 'token_usage_record' || asObject(row.payload).thread_id !== threadId) continue;
      this.#report(model === undefined ? row : { ...row, payload: { model, ...asObject(row.payload) } });
    }
  }

  #enqueue(step: () => Promise<void>): void {
    if (!this.#isOn) return;
    this.idle = this.idle.then(step).catch((cause: unknown) => {
      const message = `Codex's record of its model calls could not be read, so a call may be charged late or not at all: ${cause}`;
      this.#host.reportError(new ActiveCliError('request_failed', message, { cause }));
    });
  }
}
