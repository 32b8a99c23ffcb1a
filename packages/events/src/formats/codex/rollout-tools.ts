import { asObjects, asString, asStrings, type JsonObject, parseObject } from '../../json.js';
import { type PlanUpdate, planEntryOf, type ToolCallUpdate } from '../../updates/update.js';
import { asCutShort, readItem } from './items.js';
import { readWrittenCall, readWrittenCallOutput } from './rollout-calls.js';

/** Tools that make no item, so that a live session does not show them. */
const HELPER_TOOLS: readonly unknown[] = ['update_plan', 'write_stdin', 'tool_search'];

/** The tool whose script calls the others. Only those calls make items. */
export const SCRIPT_TOOL: string = 'exec';

/** Joins the two records of a tool call: what the model wrote and was told, and the item that newer versions add. */
export class RolloutTools {
  /** Whether the rollout records items. */
  hasItems = false;
  /** By a subagent's thread, the call that launched it. */
  readonly launchers = new Map<unknown, string>();
  /** The calls that have neither an item nor an output yet. */
  readonly #open = new Map<unknown, ToolCallUpdate>();
  readonly #known = new Set<string>();
  /** The calls that the model was told were aborted. */
  readonly #aborted = new Set<unknown>();
  /** The calls that have an item and no output yet, and what they are if that says they were aborted. */
  readonly #ifAborted = new Map<unknown, ToolCallUpdate>();

  /** The scripts that have made no item yet. One that fails so is shown, since nothing else says what was tried. */
  readonly #idleScripts = new Map<unknown, ToolCallUpdate>();

  /** The updates for a `response_item`, which may be a call or an output. */
  readResponse(item: JsonObject, id: string, turnId: string, cwd: unknown): (ToolCallUpdate | PlanUpdate)[] {
    const aborted = 'output' in item ? this.#ifAborted.get(item.call_id) : undefined;
    if (aborted !== undefined) {
      this.#ifAborted.delete(aborted.id);
      return readWrittenCallOutput(aborted, item.output).status === 'interrupted' ? [aborted] : [];
    }
    const script = 'output' in item ? this.#idleScripts.get(item.call_id) : undefined;
    if (script !== undefined) {
      this.#idleScripts.delete(script.id);
      const ending = readWrittenCallOutput(script, item.output);
      return ending.status === 'failed' || ending.status === 'denied' ? [{ ...script, ...ending }] : [];
    }
    const open = this.#open.get(item.call_id);
    if (open !== undefined && 'output' in item) return [this.#readOutput(open, item.output)];
    const call = this.#known.has(id) ? null : readWrittenCall(item, id, cwd);
    if (call === null) return [];
    this.#known.add(id);
    const entries = asObjects(call.input?.plan).map(({ step, status }) => planEntryOf(step, status));
    const plans: PlanUpdate[] = call.name === 'update_plan' ? [{ type: 'plan', id: `plan:${turnId}`, entries }] : [];
    if (this.hasItems && HELPER_TOOLS.includes(call.name)) return plans;
    if (this.hasItems && call.name === SCRIPT_TOOL) {
      this.#idleScripts.set(id, call);
      return [];
    }
    this.#open.set(id, call);
    return [call, ...plans];
  }

  /** Takes a call's item, which says more than its output does, but not whether the call was stopped. */
  readItem(call: ToolCallUpdate, item: JsonObject, hasTurnEnded: boolean): ToolCallUpdate {
    const { id } = call;
    const hadNoOutput = this.#open.delete(id);
    this.#known.add(id);
    this.#idleScripts.clear();
    for (const thread of asStrings(item.receiverThreadIds ?? [item.agentThreadId])) this.#noteLaunch(thread, id);
    const stopped = asCutShort(item);
    const other = stopped === item ? null : readItem(stopped);
    if (other?.type !== 'tool_call') return call;
    if (hasTurnEnded || this.#aborted.has(id)) return other;
    if (hadNoOutput) this.#ifAborted.set(id, other);
    return call;
  }

  #readOutput(call: ToolCallUpdate, output: unknown): ToolCallUpdate {
    this.#open.delete(call.id);
    if (call.name === 'spawn_agent') this.#noteLaunch(parseObject(asString(output) ?? '')?.agent_id, call.id);
    const update = readWrittenCallOutput(call, output);
    if (update.status === 'interrupted') this.#aborted.add(call.id);
    // A command that goes on in the background has an item when it ends. With no items, nothing more comes.
    if (!this.hasItems) return update.status === 'running' ? { ...update, status: 'succeeded' } : update;
    // The item that newer versions add for a denial has no output either.
    if (update.status === 'denied' && update.output?.includes('rejected by user')) return { ...update, output: '' };
    const hasNotRun =
      update.status === 'succeeded' && update.detail?.type === 'command' && update.detail.exitCode === null;
    return hasNotRun ? { ...update, status: 'failed' } : update;
  }

  #noteLaunch(thread: unknown, callId: string): void {
    if (typeof thread === 'string' && !this.launchers.has(thread)) this.launchers.set(thread, callId);
  }
}
