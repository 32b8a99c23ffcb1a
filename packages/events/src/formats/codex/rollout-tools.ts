import { asString, asStrings, type JsonObject, parseObject } from '../../json.js';
import type { PlanUpdate, ToolCallUpdate } from '../../updates/update.js';
import { readPlanEntries, readWrittenCall, readWrittenCallOutput } from './rollout-calls.js';

/** Tools that make no item, so that a live session does not show them. `exec` runs other tools, which do make items. */
const HELPER_TOOLS: readonly unknown[] = ['update_plan', 'write_stdin', 'tool_search', 'exec'];

/** Joins the two records of a tool call: what the model wrote and was told, and the item that newer versions add. */
export class RolloutTools {
  /** Whether the rollout records items. */
  hasItems = false;
  /** By a subagent's thread, the call that launched it. */
  readonly launchers = new Map<unknown, string>();
  /** The calls that have neither an item nor an output yet. */
  readonly #open = new Map<unknown, ToolCallUpdate>();
  readonly #known = new Set<string>();

  /** The updates for a `response_item`, which may be a call or an output. */
  readResponse(item: JsonObject, id: string, turnId: string, cwd: unknown): (ToolCallUpdate | PlanUpdate)[] {
    const open = this.#open.get(item.call_id);
    if (open !== undefined && 'output' in item) return [this.#readOutput(open, item.output)];
    const call = this.#known.has(id) ? null : readWrittenCall(item, id, cwd);
    if (call === null) return [];
    this.#known.add(id);
    const entries = call.name === 'update_plan' ? readPlanEntries(call.input ?? {}) : null;
    const plans: PlanUpdate[] = entries === null ? [] : [{ type: 'plan', id: `plan:${turnId}`, entries }];
    if (this.hasItems && HELPER_TOOLS.includes(call.name)) return plans;
    this.#open.set(id, call);
    return [call, ...plans];
  }

  /** Notes a call's item, which says more than its output does. */
  noteItem(id: string, { receiverThreadIds, agentThreadId }: JsonObject): void {
    this.#known.add(id);
    this.#open.delete(id);
    for (const thread of asStrings(receiverThreadIds ?? [agentThreadId])) this.#noteLaunch(thread, id);
  }

  #readOutput(call: ToolCallUpdate, output: unknown): ToolCallUpdate {
    this.#open.delete(call.id);
    if (call.name === 'spawn_agent') this.#noteLaunch(parseObject(asString(output) ?? '')?.agent_id, call.id);
    const update = readWrittenCallOutput(call, output);
    // A command that goes on in the background has an item when it ends. With no items, nothing more comes.
    if (!this.hasItems) return update.status === 'running' ? { ...update, status: 'succeeded' } : update;
    const hasNotRun =
      update.status === 'succeeded' && update.detail?.type === 'command' && update.detail.exitCode === null;
    return hasNotRun ? { ...update, status: 'failed' } : update;
  }

  #noteLaunch(thread: unknown, callId: string): void {
    if (typeof thread === 'string' && !this.launchers.has(thread)) this.launchers.set(thread, callId);
  }
}
