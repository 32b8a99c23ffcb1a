import { asNumber, asObject, asObjects, asString, asStrings, type JsonObject, withoutBlanks } from '../../json.js';
import type { Decoder } from '../../updates/decoder.js';
import type { NoticeUpdate, PlanEntry, TaskUpdate, Update, UsageUpdate } from '../../updates/update.js';
import { addUsage, NO_USAGE, type Usage } from '../../usage.js';
import { codexTaskIdOf, ThreadDecoder } from './app-server-thread.js';
import { limitNoticeOf } from './rate-limits.js';
import { readCodexTier } from './token-counts.js';
import { readCodexCall } from './tool-calls.js';
import { type ErrorContext, readHookError, readTurnError } from './turn-error.js';
import { TurnRoots, threadsNamedBy } from './turn-roots.js';

/** Whether an entry is a message of `codex app-server` about a thread. No other format has these. */
export function isCodexAppServerEntry({ method, params }: JsonObject): boolean {
  return typeof method === 'string' && (method === 'thread/started' || typeof asObject(params).threadId === 'string');
}

/** Decodes what `codex app-server` prints. Subagents come on the same stream, each as a thread of its own. */
export class CodexDecoder implements Decoder {
  readonly #threads = new Map<string, ThreadDecoder>();
  /** The threads that a client has opened. */
  readonly #opened = new Set<string>();
  readonly #roots = new TurnRoots();
  /** By each running turn of the conversation, its tokens so far, with those of its subagents. */
  readonly #usage = new Map<string, Usage | null>();
  /** The model of the latest launch of a subagent, whose first call can end before the launch names its thread. */
  #launchedModel: string | null = null;
  /** The model of the conversation's own thread, which a subagent has unless it is given another. */
  #ownModel: string | null = null;
  #limits: JsonObject = {};
  #limitNoticeId: string | undefined;
  #notices = 0;

  /** The updates that the next message gives. */
  decode(entry: JsonObject): readonly Update[] {
    const threadId = asString(asObject(entry.params).threadId);
    if (threadId === null) return this.#decodeGeneral(entry);
    const thread = this.#thread(threadId);
    return underParent(this.#decode(entry, thread, threadId), thread, threadId);
  }

  /**
   * The updates for a rollout's `token_usage_record`, which Codex writes before it reports the call. There are none if
   * it has been reported, or belongs to no running turn.
   */
  decodeRecord({ payload }: JsonObject): readonly Update[] {
    const record = asObject(payload);
    const threadId = asString(record.thread_id) ?? '';
    // The reviewer of `auto` has a thread of its own, of which the app server tells nothing.
    const isReview = (this.#threads.get(threadId)?.isSubagent ?? null) === null;
    const turnId = String(isReview ? record.root_turn_id : record.turn_id);
    const owner = this.#roots.threadOf(turnId);
    if (isReview ? owner === null : owner !== threadId) return [];
    const thread = this.#thread(threadId);
    if (isReview) thread.model = asString(record.model);
    const update = thread.calls.readRecord(record);
    return update === null ? [] : underParent([this.#count(update, thread, turnId)], thread, threadId);
  }

  /** The turn of the conversation that began the work of a running turn, through any depth of subagents. */
  rootOf(turnId: string): string {
    return this.#roots.rootOf(turnId);
  }

  #decodeGeneral(entry: JsonObject): Update[] {
    if (entry.method === 'account/rateLimits/updated') return this.#noteLimits(asObject(entry.params));
    // The notice of a new thread, or the reply that opens a stored one.
    const opening = asObject(entry.params ?? entry.result);
    const { thread, model } = opening;
    const { id, model: stored, parentThreadId } = asObject(thread);
    if (typeof id === 'string') this.#setModel(this.#thread(id), { ...opening, model: model ?? stored });
    if (typeof id === 'string' && !parentThreadId) this.#opened.add(id);
    return serverNoticesOf(entry);
  }

  #decode(entry: JsonObject, thread: ThreadDecoder, threadId: string): Update[] {
    const params = asObject(entry.params);
    const turnId = asString(params.turnId) ?? threadId;
    switch (entry.method) {
      case 'item/agentMessage/delta':
      case 'item/plan/delta':
        return thread.appendText('text', params);
      case 'item/reasoning/summaryTextDelta':
      case 'item/reasoning/textDelta':
        return thread.appendText('thinking', params);
      case 'item/commandExecution/outputDelta':
        return [{ type: 'tool_call', id: asString(params.itemId) ?? '', outputDelta: asString(params.delta) ?? '' }];
      case 'item/started':
        return [
          ...thread.startItem(asObject(params.item)),
          ...this.#noteSubagents(asObject(params.item), thread, turnId),
        ];
      case 'item/completed':
        return [
          ...thread.completeItem(asObject(params.item), turnId),
          ...this.#noteSubagents(asObject(params.item), thread, turnId),
        ];
      case 'item/tool/requestUserInput':
        return thread.startQuestion(entry.id, params);
      case 'item/commandExecution/requestApproval':
        thread.startApproval(entry.id, params);
        return [];
      case 'serverRequest/resolved':
        return thread.resolveRequest(params.requestId);
      case 'turn/started':
        return this.#startTurn(asObject(params.turn), thread, threadId);
      case 'turn/completed':
        return this.#endTurn(asObject(params.turn), thread, threadId, this.#contextOf(entry));
      case 'turn/plan/updated':
        return [{ type: 'plan', id: `plan:${turnId}`, entries: asObjects(params.plan).map(readPlanEntry) }];
      case 'thread/tokenUsage/updated':
        return [
          this.#count(
            thread.calls.readReport(turnId, asObject(params.tokenUsage), thread.isSubagent === true),
            thread,
            turnId,
          ),
        ];
      case 'thread/settings/updated':
        this.#setModel(thread, asObject(params.threadSettings));
        return [];
      case 'model/rerouted': {
        thread.reroutedTo = asString(params.toModel);
        const text = `The API answered with ${thread.reroutedTo} in place of ${asString(params.fromModel)}.`;
        return [this.#notice('warning', text, turnId)];
      }
      case 'hook/completed':
        thread.hookError ??= readHookError(asObject(params.run));
        return [];
      case 'thread/reverted':
        thread.calls.forgetTotal();
        return [];
      case 'error': {
        // An error that is not retried comes again with the end of its turn.
        if (params.willRetry !== true) return [];
        const { message, apiFailure } = readTurnError(asObject(params.error), this.#contextOf(entry));
        const notice = this.#notice('retry', message, turnId);
        return [...thread.eraseOpenBlocks(), { ...notice, ...(apiFailure && { apiFailure }) }];
      }
      case 'warning':
      case 'guardianWarning':
        return [this.#notice('warning', asString(params.message) ?? '', turnId)];
      default:
        return [];
    }
  }

  #startTurn(turn: JsonObject, thread: ThreadDecoder, threadId: string): Update[] {
    const id = asString(turn.id) ?? '';
    const root = asString(turn.rootTurnId);
    // A subagent's first turn can start before the call that launched it has named its thread.
    thread.isSubagent ??= root === null ? this.#opened.size > 0 && !this.#opened.has(threadId) : root !== id;
    this.#roots.start(threadId, turn, thread.isSubagent);
    if (thread.isSubagent) return [{ type: 'task', id: codexTaskIdOf(threadId), kind: 'subagent', status: 'running' }];
    this.#usage.set(id, null);
    return [];
  }

  #endTurn(turn: JsonObject, thread: ThreadDecoder, threadId: string, context: ErrorContext): Update[] {
    const id = asString(turn.id) ?? '';
    const usage = this.#usage.get(id);
    this.#usage.delete(id);
    this.#roots.end(id);
    const wasInterrupted = turn.status === 'interrupted';
    const cause = turn.status === 'completed' ? thread.hookError : readTurnError(asObject(turn.error), context);
    const error = wasInterrupted ? null : cause;
    const status = wasInterrupted ? 'interrupted' : error === null ? 'completed' : 'failed';
    const end: Update = thread.isSubagent
      ? {
          type: 'task',
          id: codexTaskIdOf(threadId),
          status: status === 'interrupted' ? 'stopped' : status,
          summary: error?.message ?? asString(asObjects(turn.items).at(-1)?.text) ?? '',
        }
      : { type: 'turn_end', id: `end:${id}`, status, ...withoutBlanks({ promptId: thread.promptId, error, usage }) };
    return [...thread.endTurn(id, wasInterrupted), end];
  }

  #count(update: UsageUpdate, thread: ThreadDecoder, turnId: string): UsageUpdate {
    const root = this.rootOf(turnId);
    const sum = this.#usage.get(root);
    if (sum !== undefined && update.usage !== undefined) this.#usage.set(root, addUsage(sum ?? NO_USAGE, update.usage));
    const model = thread.reroutedTo ?? thread.model ?? this.#launchedModel ?? this.#ownModel;
    return model === null ? update : { ...update, model };
  }

  #setModel(thread: ThreadDecoder, { model, serviceTier }: JsonObject): void {
    if (serviceTier !== undefined) thread.calls.tier = readCodexTier(serviceTier);
    thread.model = asString(model) || thread.model;
    if (!thread.isSubagent) this.#ownModel = thread.model;
  }

  /** Codex reports the limits after each model call. */
  #noteLimits({ rateLimits }: JsonObject): NoticeUpdate[] {
    this.#limits = asObject(rateLimits);
    const notice = limitNoticeOf(this.#limits);
    if (notice === null || notice.id === this.#limitNoticeId) return [];
    this.#limitNoticeId = notice.id;
    return [notice];
  }

  #contextOf({ emittedAtMs }: JsonObject): ErrorContext {
    return { limits: this.#limits, time: asNumber(emittedAtMs) };
  }

  /** A subagent belongs to the first call that names its thread, unless that thread is the conversation's own. */
  #noteSubagents(item: JsonObject, launcher: ThreadDecoder, turnId: string): TaskUpdate[] {
    this.#roots.onItem(turnId, item);
    const model = asString(item.model) || null;
    if (item.tool === 'spawnAgent') this.#launchedModel = item.status === 'inProgress' ? model : null;
    return threadsNamedBy(item).flatMap((threadId): TaskUpdate[] => {
      const thread = this.#thread(threadId);
      const call = readCodexCall(item);
      if (thread.parentId !== null || thread.isSubagent === false || !call?.toolUseId) return [];
      // A subagent that has been seen has its status from its own turn, which may be over.
      const isNew = thread.isSubagent === null;
      thread.isSubagent = true;
      thread.parentId = call.toolUseId;
      thread.model ??= model;
      thread.calls.tier ??= launcher.calls.tier;
      if (call.detail.type !== 'subagent') return [];
      const task = { id: codexTaskIdOf(threadId), description: call.detail.subject, toolCallId: call.toolUseId };
      return [{ type: 'task', kind: 'subagent', ...task, ...(isNew && { status: 'running' }) }];
    });
  }

  #notice(kind: NoticeUpdate['kind'], text: string, turnId: string): NoticeUpdate {
    return { type: 'notice', id: `notice:${turnId}:${++this.#notices}`, kind, text };
  }

  #thread(id: string): ThreadDecoder {
    const thread = this.#threads.get(id) ?? new ThreadDecoder();
    this.#threads.set(id, thread);
    return thread;
  }
}

/** A subagent's own task stands beside the call that launched it. */
function underParent(updates: Update[], { parentId }: ThreadDecoder, threadId: string): Update[] {
  if (parentId === null) return updates;
  return updates.map((update) =>
    'id' in update && update.id !== codexTaskIdOf(threadId) ? { ...update, parentId } : update,
  );
}

/** A warning that is about no thread. Each process repeats it, under the same id. */
function serverNoticesOf({ method, params }: JsonObject): NoticeUpdate[] {
  if (method !== 'configWarning' && method !== 'deprecationNotice' && method !== 'warning') return [];
  const { summary, details, message } = asObject(params);
  const text = asStrings([summary, details, message]).join(' ');
  return [{ type: 'notice', id: `notice:${text}`, kind: 'warning', text }];
}

function readPlanEntry({ step, status }: JsonObject): PlanEntry {
  const text = asString(step) ?? '';
  return { text, status: status === 'inProgress' ? 'in_progress' : status === 'completed' ? status : 'pending' };
}
