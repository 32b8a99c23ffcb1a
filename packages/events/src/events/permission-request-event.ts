import { asObject, asString, type JsonObject } from '../json.js';
import type { ToolCall, ToolKind } from '../tool-call.js';
import { detailOf } from '../updates/detail-of.js';
import type { ToolDetail } from '../updates/tool-detail.js';
import { AbstractEvent } from './abstract-event.js';
import { claudeDetailOf } from './claude/detail.js';
import { readToolCall } from './claude/tools.js';

/** The CLI asking whether it may do something. The answering methods return the message to send; they send nothing. */
export class PermissionRequestEvent extends AbstractEvent implements ToolCall {
  /** Whether an entry is of this class. */
  static matches(raw: JsonObject): boolean {
    return raw.type === 'control_request';
  }

  /** The id that ties an answer to this request. */
  get requestId(): string | null {
    return asString(this.raw.request_id);
  }

  /** The request's subtype, which is `can_use_tool` for a tool, a plan or a question. */
  get subtype(): string | null {
    return asString(this.#request.subtype);
  }

  override get agentId(): string | null {
    return asString(this.#request.agent_id);
  }

  /** The tool, by the CLI's own name for it. */
  get toolName(): string {
    return this.#call.toolName;
  }

  /** The arguments that the tool would get. */
  get input(): JsonObject {
    return this.#call.input;
  }

  /** Pairs the request with its tool call and result. */
  get toolUseId(): string | null {
    return this.#call.toolUseId;
  }

  /** What the tool does, in the same words on every adapter. */
  get kind(): ToolKind {
    return this.#call.kind;
  }

  /** Every path that the call names, and an edit's real target where the CLI gives one. */
  get paths(): readonly string[] {
    const { kind, paths } = this.#call;
    const target = kind === 'edit' ? asString(this.#request.blocked_path) : null;
    return !target || paths.includes(target) ? paths : [...paths, target];
  }

  /** What to show the person who decides: a diff, a command, a question, a plan and so on. */
  get detail(): ToolDetail {
    return 'tool_name' in this.#request ? claudeDetailOf(this) : detailOf(this);
  }

  /** Lets the tool run. `updatedInput`, unless empty, replaces the whole input. */
  approve(updatedInput: Record<string, unknown> = {}): Record<string, unknown> {
    return this.#response({ behavior: 'allow', updatedInput });
  }

  /** Refuses the tool. The model is told the reason, and the turn goes on. */
  deny(reason: string = 'The user denied this request.'): Record<string, unknown> {
    return this.#response({ behavior: 'deny', message: reason });
  }

  /** Dismisses the request undecided: `cancelled` in the Agent Client Protocol, a denial on Claude Code. */
  cancel(reason: string = 'The request was cancelled.'): Record<string, unknown> {
    return this.deny(reason);
  }

  /**
   * Answers a request whose `detail` is a `question`. It throws for any other, and for a question that was not asked.
   * @param answers - By each question's text: an option's label, several of them, or the user's own words.
   */
  answer(answers: Readonly<Record<string, string | readonly string[]>>): Record<string, unknown>;
  answer(): never {
    throw new TypeError(`${this.toolName} asks no question. Use approve() or deny().`);
  }

  /**
   * Approves a request whose `detail` is a `plan` into a mode, which later prompts keep. It throws for any other.
   * @param mode - A `PermissionMode`, or its name.
   */
  approveInto(mode: string | { readonly name: string }): Record<string, unknown>;
  approveInto(): never {
    throw new TypeError(`${this.toolName} proposes no plan. Use approve() or deny().`);
  }

  #response(response: JsonObject): Record<string, unknown> {
    return { type: 'control_response', response: { subtype: 'success', request_id: this.requestId, response } };
  }

  get #request(): JsonObject {
    return asObject(this.raw.request);
  }

  get #call(): ToolCall {
    const request = this.#request;
    return readToolCall(request.tool_use_id, request.tool_name, request.input);
  }
}
