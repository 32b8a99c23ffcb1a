import { isDeepStrictEqual } from 'node:util';
import { type JsonObject, PermissionRequestEvent, type ToolCall, type ToolKind } from '@activecli/events';
import { asObject, asObjects } from '@activecli/events/wire';
import { ActiveCliError } from '@activecli/session';
import { keyOf } from '../protocol/json-rpc.js';
import { overJsonRpc } from './envelope.js';

/**
 * `session/request_permission`. It never picks an "always" option, with which the agent would stop asking or change
 * its mode. The protocol has no room for the reason of a denial.
 */
export class AcpPermissionRequestEvent extends overJsonRpc(PermissionRequestEvent) {
  readonly #call: ToolCall;

  /** @param call - The request's own `toolCall`, laid over the earlier updates of that call. */
  constructor(raw: JsonObject, call: ToolCall) {
    super(raw);
    this.#call = call;
  }

  override get requestId(): string {
    return keyOf(this.raw.id);
  }

  override get subtype(): string {
    return 'can_use_tool';
  }

  override get toolName(): string {
    return this.#call.toolName;
  }

  override get input(): JsonObject {
    return this.#call.input;
  }

  override get toolUseId(): string | null {
    return this.#call.toolUseId;
  }

  override get kind(): ToolKind {
    return this.#call.kind;
  }

  override get paths(): readonly string[] {
    return this.#call.paths;
  }

  get canApprove(): boolean {
    return this.#select('allow_once') !== null;
  }

  override approve(updatedInput: Record<string, unknown> = {}): Record<string, unknown> {
    if (Object.keys(updatedInput).length > 0 && !isDeepStrictEqual(updatedInput, this.input)) {
      const message = "The Agent Client Protocol can't change a tool's input. Approve the call as it is, or deny it.";
      throw new ActiveCliError('unsupported', message);
    }
    const answer = this.#select('allow_once');
    if (answer !== null) return answer;
    throw new ActiveCliError('unsupported', `The agent offers no way to allow ${this.toolName} just once. Deny it.`);
  }

  override deny(): Record<string, unknown> {
    return this.#select('reject_once') ?? this.cancel();
  }

  override cancel(): Record<string, unknown> {
    return this.#answer({ outcome: 'cancelled' });
  }

  isApprovedBy(answer: JsonObject): boolean {
    const { outcome, optionId } = asObject(asObject(answer.result).outcome);
    const kind = this.#options.find((option) => option.optionId === optionId)?.kind;
    return outcome === 'selected' && (kind === 'allow_once' || kind === 'allow_always');
  }

  get #options(): JsonObject[] {
    return asObjects(asObject(this.raw.params).options).filter(({ optionId }) => typeof optionId === 'string');
  }

  #select(kind: string): Record<string, unknown> | null {
    const option = this.#options.find((candidate) => candidate.kind === kind);
    return option === undefined ? null : this.#answer({ outcome: 'selected', optionId: option.optionId });
  }

  #answer(outcome: JsonObject): Record<string, unknown> {
    return { jsonrpc: '2.0', id: this.raw.id, result: { outcome } };
  }
}
