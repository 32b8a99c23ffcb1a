import { claudeDetailOf, withOutcome } from '../../events/claude/detail.js';
import { readToolCall } from '../../events/claude/tools.js';
import { readToolResult, type ToolResult } from '../../events/tool-result.js';
import { asObject, asObjects, asString, type JsonObject } from '../../json.js';
import type { ToolCall } from '../../tool-call.js';
import type { ToolDetail } from '../../updates/tool-detail.js';
import type { ToolCallUpdate, Update } from '../../updates/update.js';
import type { Origin, Source } from './source.js';
import { TodoList } from './todo-list.js';

interface OpenCall {
  readonly call: ToolCall;
  readonly detail: ToolDetail;
  readonly origin: Origin;
}

/** Follows each tool call from its whole input to its result. */
export class ToolCalls {
  readonly #open = new Map<unknown, OpenCall>();
  /** Results whose call has not come. Some versions write a result a line before its call. */
  readonly #early = new Map<string, readonly [block: JsonObject, source: Source]>();
  /** In an older stream a denial looks like a failure until the turn's result names it. */
  readonly #failed = new Map<unknown, Origin>();
  /** The calls of this turn that were taken back, whose results may still come. */
  readonly #withdrawn = new Set<string>();
  #todos = new TodoList();

  /** Takes a `tool_use` block. */
  addCall(block: JsonObject, id: string, source: Source, out: Update[]): void {
    const call = readToolCall(id, block.name, block.input);
    const detail = claudeDetailOf(call);
    const { toolName: name, kind, input } = call;
    this.#open.set(id, { call, detail, origin: source.agent.origin });
    out.push({ type: 'tool_call', id, name, kind, status: 'pending', input, detail, ...source.stamp });
    const early = this.#early.get(id);
    if (early !== undefined && this.#early.delete(id)) this.addResult(...early, out);
  }

  /** Takes a block that holds a result. */
  addResult(block: JsonObject, source: Source, out: Update[]): void {
    const id = asString(block.tool_use_id) ?? `${source.id}:result`;
    const open = this.#open.get(id);
    if (open === undefined) {
      if (!this.#withdrawn.has(id)) this.#early.set(id, [block, source]);
      return;
    }
    this.#open.delete(id);
    const result = readToolResult(block, source.entry);
    const data = asObject(source.entry.tool_use_result ?? source.entry.toolUseResult);
    // A request and the gate show the input as the CLI has rewritten it, so the result gives the model's own again.
    const { input } = open.call;
    out.push(Object.assign(endOf(id, result, source), { input, detail: withOutcome(open.detail, result, data) }));
    if (result.status === 'failed') this.#failed.set(id, open.origin);
    if (result.status === 'succeeded') this.#todos.add(open.call, data, source, out);
  }

  /** Takes a `can_use_tool` request. */
  addRequest({ tool_use_id: id, tool_name: toolName, input: given }: JsonObject, source: Source, out: Update[]): void {
    if (typeof id !== 'string') return;
    const open = this.#open.get(id);
    const call = readToolCall(id, toolName, given);
    const described = { name: call.toolName, kind: call.kind, input: call.input, detail: claudeDetailOf(call) };
    out.push({ type: 'tool_call', id, ...source.stamp, ...open?.origin, status: 'asking', ...described });
  }

  /** Gives a status to a call that is open or has failed. */
  setStatus(id: unknown, status: 'running' | 'denied', out: Update[]): void {
    const origin = this.#open.get(id)?.origin ?? (status === 'denied' ? this.#failed.get(id) : undefined);
    if (typeof id === 'string' && origin !== undefined) out.push({ type: 'tool_call', id, ...origin, status });
  }

  /** Erases a call that has no result. One that has ended stays, since what it did is not undone. */
  withdraw(id: string, out: Update[]): void {
    const origin = this.#open.get(id)?.origin;
    if (!this.#open.delete(id)) return;
    this.#withdrawn.add(id);
    out.push({ type: 'tool_call', id, ...origin, isErased: true });
  }

  /** For a cleared conversation, whose to-do list starts again. */
  forgetTodos(): void {
    this.#todos = new TodoList();
  }

  /** Gives the results whose call the log does not hold, except those of these blocks. */
  releaseEarlyResults(coming: readonly JsonObject[], out: Update[]): void {
    for (const [id, [block, source]] of this.#early) {
      if (coming.some((call) => call.id === id)) continue;
      this.#early.delete(id);
      out.push(endOf(id, readToolResult(block, source.entry), source));
    }
  }

  /** Settles what waited for the end of a turn. */
  endTurn(denials: unknown, out: Update[]): void {
    this.releaseEarlyResults([], out);
    for (const { tool_use_id: id } of asObjects(denials)) this.setStatus(id, 'denied', out);
    this.#failed.clear();
    this.#withdrawn.clear();
    this.#todos.endTurn();
  }
}

function endOf(id: string, { status, text }: ToolResult, { entry, stamp }: Source): ToolCallUpdate {
  const meta = asObjects(entry.tool_result_meta).find((candidate) => candidate.id === id);
  const { decision, source } = asObject(meta?.permission_decision ?? entry.permissionDecision);
  const wasAnswered = asString(source)?.startsWith('user') === true;
  const refusal = decision === 'reject' && status !== 'interrupted' ? (wasAnswered ? 'denied' : 'blocked') : null;
  const permission = decision === 'accept' && wasAnswered ? 'approved' : refusal;
  const end: ToolCallUpdate = { type: 'tool_call', id, status, output: text, ...stamp };
  return permission === null ? end : { ...end, permission };
}
