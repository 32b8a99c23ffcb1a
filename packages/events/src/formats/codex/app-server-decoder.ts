import { asObject, asObjects, asString, asStrings, type JsonObject } from '../../json.js';
import type { Decoder } from '../../updates/decoder.js';
import type { NoticeUpdate, PlanEntry, TaskUpdate, Update } from '../../updates/update.js';
import { addUsage, NO_USAGE, type Usage } from '../../usage.js';
import { codexTaskIdOf, ThreadDecoder } from './app-server-thread.js';
import { readCodexCall } from './tool-calls.js';
import { readHookError, readTurnError } from './turn-error.js';

/** Whether an entry is a message of `codex app-server` about a thread. No other format has these. */
export function isCodexAppServerEntry({ method, params }: JsonObject): boolean {
  return typeof method === 'string' && (method === 'thread/started' || typeof asObject(params).threadId === 'string');
}

/** Decodes what `codex app-server` prints. Subagents come on the same stream, each as a thread of its own. */
export class CodexDecoder implements Decoder {
  readonly #threads = new Map<string, ThreadDecoder>();
  /** By each running turn, the turn that began its work. */
  readonly #roots = new Map<string, string>();
  /** By each running turn of the conversation, its tokens so far, with those of its subagents. */
  readonly #usage = new Map<string, Usage | null>();
  #notices = 0;

  /** The updates that the next message gives. */
  decode(entry: JsonObject): readonly Update[] {
    const threadId = asString(asObject(entry.params).threadId);
    if (threadId === null) return serverNoticesOf(entry);
    const thread = this.#thread(threadId);
    const updates = this.#decode(entry, thread, threadId);
    const { parentId } = thread;
    if (parentId === null) return updates;
    // A subagent's own task stands beside the call that launched it.
    return updates.map((update) =>
      'id' in update && update.id !== codexTaskIdOf(threadId) ? { ...update, parentId } : update,
    );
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
        return [...thread.startItem(asObject(params.item)), ...this.#noteSubagents(asObject(params.item))];
      case 'item/completed':
        return [...thread.completeItem(asObject(params.item)), ...this.#noteSubagents(asObject(params.item))];
      case 'item/tool/requestUserInput':
        return thread.startQuestion(entry.id, params);
      case 'serverRequest/resolved':
        return thread.resolveRequest(params.requestId);
      case 'turn/started':
        return this.#startTurn(asObject(params.turn), thread, threadId);
      case 'turn/completed':
        return this.#endTurn(asObject(params.turn), thread, threadId);
      case 'turn/plan/updated':
        return [{ type: 'plan', id: `plan:${turnId}`, entries: asObjects(params.plan).map(readPlanEntry) }];
      case 'thread/tokenUsage/updated':
        return this.#count(asObject(params.tokenUsage), thread, turnId);
      case 'hook/completed':
        thread.hookError ??= readHookError(asObject(params.run));
        return [];
      case 'thread/reverted':
        thread.forgetTotal();
        return [];
      case 'error': {
        // An error that is not retried comes again with the end of its turn.
        if (params.willRetry !== true) return [];
        const { message, apiFailure } = readTurnError(asObject(params.error));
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
    const root = asString(turn.rootTurnId) ?? id;
    // A subagent's first turn can start before the call that launched it has named its thread.
    thread.isSubagent ??= root !== id;
    this.#roots.set(id, thread.isSubagent ? root : id);
    if (thread.isSubagent) return [{ type: 'task', id: codexTaskIdOf(threadId), kind: 'subagent', status: 'running' }];
    this.#usage.set(id, null);
    return [];
  }

  #endTurn(turn: JsonObject, thread: ThreadDecoder, threadId: string): Update[] {
    const id = asString(turn.id) ?? '';
    const usage = this.#usage.get(id);
    this.#usage.delete(id);
    this.#roots.delete(id);
    const wasInterrupted = turn.status === 'interrupted';
    const cause = turn.status === 'completed' ? thread.hookError : readTurnError(asObject(turn.error));
    const error = wasInterrupted ? null : cause;
    const status = wasInterrupted ? 'interrupted' : error === null ? 'completed' : 'failed';
    const end: Update = thread.isSubagent
      ? {
          type: 'task',
          id: codexTaskIdOf(threadId),
          status: status === 'interrupted' ? 'stopped' : status,
          summary: error?.message ?? asString(asObjects(turn.items).at(-1)?.text) ?? '',
        }
      : { type: 'turn_end', id: `end:${id}`, status, ...(error && { error }), ...(usage && { usage }) };
    return [...thread.endTurn(wasInterrupted), end];
  }

  #count(tokenUsage: JsonObject, thread: ThreadDecoder, turnId: string): Update[] {
    const update = thread.count(`usage:${turnId}`, tokenUsage);
    const root = this.#roots.get(turnId) ?? turnId;
    const sum = this.#usage.get(root);
    if (sum !== undefined && update.usage !== undefined) this.#usage.set(root, addUsage(sum ?? NO_USAGE, update.usage));
    return [update];
  }

  /** A subagent belongs to the first call that names its thread, unless that thread is the conversation's own. */
  #noteSubagents(item: JsonObject): TaskUpdate[] {
    return asStrings(item.receiverThreadIds ?? [item.agentThreadId]).flatMap((threadId): TaskUpdate[] => {
      const thread = this.#thread(threadId);
      const call = readCodexCall(item);
      if (thread.parentId !== null || thread.isSubagent === false || !call?.toolUseId) return [];
      // A subagent that has been seen has its status from its own turn, which may be over.
      const isNew = thread.isSubagent === null;
      thread.isSubagent = true;
      thread.parentId = call.toolUseId;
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
