import { asNumber, asObject, asObjects, asString, isObject, type JsonObject } from '../../json.js';
import { TOOL_KINDS, type ToolCall, type ToolKind } from '../../tool-call.js';
import { hostToolNameOf } from '../../updates/host-tools.js';
import type { FileChange, ToolDetail } from '../../updates/tool-detail.js';
import type { ToolCallUpdate, ToolStatus } from '../../updates/update.js';
import { contentTextOf, isFinal } from './message.js';
import { acpDetailOf, fileChangeOf, questionOf } from './tool-detail.js';

/** Names a tool from the fields of its call so far. With nothing returned, the name is the call's `name` or `title`. */
export type ToolNamer = (toolCall: JsonObject) => string | null | undefined;

/** A tool call as it is judged and shown. */
export interface DescribedCall {
  /** What the gate and the mode judge. */
  readonly call: ToolCall;
  /** What a person is shown. */
  readonly detail: ToolDetail;
  /** Whether its latest permission request was approved. */
  readonly wasApproved: boolean;
}

/** One tool call, as its messages so far describe it. */
export class TrackedCall {
  readonly id: string;
  /** Where its latest permission request stands; `null` if it has had none. */
  permission: 'open' | 'approved' | 'refused' | null = null;
  /** What it means if the call fails, where a refusal or a cancel has settled that. The protocol has one word for all. */
  failure: 'denied' | 'interrupted' | null = null;
  /** Whether a `tool_call` notification has described it. */
  wasAnnounced = false;
  hasEnded = false;
  readonly #nameTool: ToolNamer | undefined;
  #fields: JsonObject = {};
  #name: string | null = null;
  #firstTitle: string | null = null;
  #input: JsonObject | null = null;
  /** By path. None is dropped: an agent may name the destination of a move only in its first diff. */
  readonly #changes = new Map<string, FileChange>();

  constructor(id: string, nameTool: ToolNamer | undefined) {
    this.id = id;
    this.#nameTool = nameTool;
  }

  /** Takes in a notification. It holds only what has changed, and an array in it replaces the earlier one. */
  update(fields: JsonObject): ToolCallUpdate {
    const isFirst = this.#input === null;
    // A second announcement is whole, so nothing is judged by a field of the first.
    if (fields.sessionUpdate === 'tool_call' && this.wasAnnounced) this.#fields = {};
    this.wasAnnounced ||= fields.sessionUpdate === 'tool_call';
    this.#layOver(fields);
    if (isObject(fields.rawInput) || (isFirst && fields.inputFollows !== true)) this.#input = this.#shownInput;
    const { status } = fields;
    this.hasEnded = isFinal(status);
    if (this.hasEnded) return { ...this.#item, status: this.#ending, output: this.#output };
    // Some agents report progress while they still wait for the answer to a request.
    const isRunning = status === 'in_progress' && (this.permission === null || this.permission === 'approved');
    const output = fields.sessionUpdate === 'tool_call_update' ? contentTextOf(fields.content) : '';
    const progress = isRunning ? { status: 'running' as const } : isFirst ? { status: 'pending' as const } : {};
    return { ...this.#item, ...progress, ...(output !== '' && { output }) };
  }

  /**
   * Takes in a permission request. Agents word a request's kind and input differently from the call's, so the request
   * is judged by its own, and the item keeps the call's.
   */
  ask(fields: JsonObject): { update: ToolCallUpdate; described: DescribedCall } {
    const own = this.#fields;
    this.permission = 'open';
    this.#layOver(fields);
    const described = this.#describe(this.#shownInput);
    this.#fields = { ...this.#fields, kind: own.kind ?? fields.kind, rawInput: own.rawInput ?? fields.rawInput };
    const isFirst = this.#input === null;
    this.#input = this.#shownInput;
    return { update: { ...this.#item, ...(isFirst && { status: 'pending' }) }, described };
  }

  get described(): DescribedCall {
    return this.#describe(this.#input ?? {});
  }

  #layOver(fields: JsonObject): void {
    const given = Object.entries(fields).filter(([, value]) => value !== null && value !== undefined);
    this.#fields = { ...this.#fields, ...Object.fromEntries(given) };
    this.#name = asString(this.#nameTool?.(this.#fields)) || this.#name;
    this.#firstTitle ??= asString(fields.title);
    for (const diff of diffsOf(fields)) {
      const change = fileChangeOf(diff);
      if (change.path !== '') this.#changes.set(change.path, change);
    }
  }

  #describe(input: JsonObject): DescribedCall {
    const { name, title, locations, exitCode } = this.#fields;
    const kind = TOOL_KINDS.find((known) => known === this.#fields.kind) ?? 'other';
    const located = asObjects(locations).flatMap(({ path }) => asString(path) || []);
    const changes = [...this.#changes.values()];
    const paths = [...new Set([...located, ...changes.flatMap(({ path, movedTo }) => [path, movedTo ?? path])])];
    const toolName = this.#name ?? asString(name) ?? this.#nameInTitle(kind, paths) ?? kind;
    const call = { toolUseId: this.id, toolName, input, kind, paths };
    const questions = Array.isArray(this.#fields.questions) ? this.#fields.questions.map(questionOf) : undefined;
    const known = { title: asString(title) ?? '', changes, exitCode: asNumber(exitCode), questions };
    return { call, detail: acpDetailOf(call, known), wasApproved: this.permission === 'approved' };
  }

  /** A model may write a title, and a host's tool is not asked about. Such a call names no file, and keeps its title. */
  #nameInTitle(kind: ToolKind, paths: readonly string[]): string | null {
    const toolName = asString(this.#fields.title);
    if (toolName === null || hostToolNameOf({ toolName, kind }) === null) return toolName;
    return paths.length === 0 && toolName === this.#firstTitle ? toolName : null;
  }

  get #item(): ToolCallUpdate {
    const { call, detail } = this.described;
    const parentId = asString(this.#fields.parentId);
    const known = { ...(this.#input !== null && { input: this.#input }), ...(parentId !== null && { parentId }) };
    return { type: 'tool_call', id: this.id, name: call.toolName, kind: call.kind, detail, ...known };
  }

  /** Agents call a command completed once it has ended, even with an exit code or by a cancel. */
  get #ending(): ToolStatus {
    const { status, kind, exitCode } = this.#fields;
    const wasCutShort = kind === 'execute' && this.failure === 'interrupted' && exitCode !== 0;
    if (status === 'completed' && !exitCode && !wasCutShort) return 'succeeded';
    return this.failure ?? (status === 'denied' || status === 'interrupted' ? status : 'failed');
  }

  /** Not every agent sends the input. What it shows a person then stands in, so that a host has something to show. */
  get #shownInput(): JsonObject {
    const { rawInput, title, content } = this.#fields;
    if (isObject(rawInput)) return rawInput;
    const diffs = diffsOf(this.#fields).map(({ path = '', oldText = null, newText = '' }) => ({
      path,
      oldText,
      newText,
    }));
    if (diffs[0] !== undefined) return diffs.length === 1 ? diffs[0] : { diffs };
    const details = contentTextOf(content);
    return { ...(typeof title === 'string' && { title }), ...(details !== '' && { details }) };
  }

  get #output(): string {
    const { content, rawOutput } = this.#fields;
    const { output, content: text, error, message } = asObject(rawOutput);
    return contentTextOf(content) || ([rawOutput, output, text, error, message].map(asString).find(Boolean) ?? '');
  }
}

function diffsOf({ content }: JsonObject): JsonObject[] {
  return asObjects(content).filter(({ type }) => type === 'diff');
}
