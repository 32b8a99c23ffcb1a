import type { JsonObject, ToolCall, ToolKind, ToolResult } from '@activecli/events';
import { asObject, asObjects, asString, isObject } from '@activecli/events/wire';
import type { Quirks } from '../agent-profile.js';

const KINDS: readonly ToolKind[] = [
  'read',
  'edit',
  'delete',
  'move',
  'search',
  'execute',
  'think',
  'fetch',
  'switch_mode',
];

/** One tool call, as its updates so far describe it. */
export class TrackedCall {
  wasApproved = false;
  /** What it means if the call fails, since the protocol has one word for all three. */
  failure: Exclude<ToolResult['status'], 'succeeded'> = 'failed';
  /** Whether hosts have had it as an `AssistantEvent`. */
  isAnnounced = false;
  readonly #refine: Quirks['refineCall'];
  readonly #fields = new Map<string, unknown>();
  /** Never replaced: an agent may name the destination of a move only in its first diff. */
  readonly #diffPaths = new Set<string>();

  constructor(refine: Quirks['refineCall']) {
    this.#refine = refine;
  }

  /** An update holds only what has changed, and an array in it replaces the earlier one. */
  layOver(update: JsonObject): void {
    for (const [name, value] of Object.entries(update)) if (value !== null) this.#fields.set(name, value);
    for (const path of pathsOf(this.#diffs)) this.#diffPaths.add(path);
  }

  get call(): ToolCall {
    const kind = KINDS.find((known) => known === this.#fields.get('kind')) ?? 'other';
    const call: ToolCall = {
      toolUseId: this.#string('toolCallId'),
      toolName: this.#string('name') ?? this.#string('title') ?? kind,
      input: this.#input,
      kind,
      paths: [...new Set([...pathsOf(asObjects(this.#fields.get('locations'))), ...this.#diffPaths])],
    };
    return this.#refine?.(call) ?? call;
  }

  /** `null` until the call has ended. */
  get result(): ToolResult | null {
    const status = this.#string('status');
    if (status !== 'completed' && status !== 'failed') return null;
    return {
      toolUseId: this.#string('toolCallId'),
      status: status === 'completed' ? 'succeeded' : this.failure,
      text: this.#text || (this.#string('rawOutput') ?? ''),
    };
  }

  /** Not every agent sends the input. What it shows a person then stands in, so that a host has something to show. */
  get #input(): JsonObject {
    const rawInput = this.#fields.get('rawInput');
    if (isObject(rawInput)) return rawInput;
    const [diff, ...moreDiffs] = this.#diffs.map(({ path, oldText = null, newText }) => ({ path, oldText, newText }));
    if (diff !== undefined) return moreDiffs.length === 0 ? diff : { diffs: [diff, ...moreDiffs] };
    const [title, details] = [this.#string('title'), this.#text];
    return { ...(title !== null && { title }), ...(details !== '' && { details }) };
  }

  get #diffs(): JsonObject[] {
    return asObjects(this.#fields.get('content')).filter(({ type }) => type === 'diff');
  }

  get #text(): string {
    return asObjects(this.#fields.get('content'))
      .flatMap(({ content }) => asString(asObject(content).text) ?? [])
      .join('\n');
  }

  #string(field: string): string | null {
    return asString(this.#fields.get(field));
  }
}

/** The tool calls of one turn, by id. Of one that has ended, only the id is kept. */
export class ToolCalls {
  readonly #refine: Quirks['refineCall'];
  readonly #open = new Map<unknown, TrackedCall>();
  readonly #ended = new Set<unknown>();

  constructor(refine: Quirks['refineCall']) {
    this.#refine = refine;
  }

  track(update: JsonObject): TrackedCall {
    const tracked = this.#open.get(update.toolCallId) ?? new TrackedCall(this.#refine);
    tracked.layOver(update);
    if (tracked.result === null && typeof update.toolCallId === 'string') this.#open.set(update.toolCallId, tracked);
    else {
      this.#open.delete(update.toolCallId);
      this.#ended.add(update.toolCallId);
    }
    return tracked;
  }

  /** Whether the update only adds to a call whose result has been given. */
  isAfterthought({ sessionUpdate, toolCallId }: JsonObject): boolean {
    return sessionUpdate === 'tool_call_update' && this.#ended.has(toolCallId) && !this.#open.has(toolCallId);
  }

  interruptAll(): void {
    for (const tracked of this.#open.values()) if (tracked.failure === 'failed') tracked.failure = 'interrupted';
  }

  /** An agent may never end a call that was refused, and may use its id again in a later turn. */
  forgetAll(): void {
    this.#open.clear();
    this.#ended.clear();
  }
}

export function changesFiles({ kind }: ToolCall): boolean {
  return kind === 'edit' || kind === 'delete' || kind === 'move';
}

function pathsOf(entries: readonly JsonObject[]): string[] {
  return entries.flatMap(({ path }) => asString(path) || []);
}
