import type { JsonObject, ToolCall } from '@activecli/events';
import type { DescribedAcpCall } from '@activecli/events/acp';
import type { ConnectionHost, PermissionMode } from '@activecli/session';
import { type CallOrigin, PermissionRequests } from '@activecli/session/adapter';
import { type AgentProfile, setupOf } from '../agent-profile.js';
import { answersTo } from './answers.js';
import type { MessageStream } from './message-stream.js';
import type { ModeControl } from './mode-control.js';

/** How long a request to read may wait for the update that names its file. */
const PATH_WAIT_MS = 2000;

/** Takes the outcome of a request: `null` if it is approved, or else why not. */
export type Settle = (refusal: string | null) => void;

/** Serves an agent's permission requests. */
export class ToolPermissions {
  readonly requests: PermissionRequests;
  readonly #host: ConnectionHost;
  readonly #stream: MessageStream;
  readonly #modes: ModeControl;
  readonly #unanswered = new Set<JsonObject>();
  readonly #awaitingPath = new Map<string | null, (call: ToolCall) => void>();

  constructor(profile: AgentProfile, host: ConnectionHost, stream: MessageStream, modes: ModeControl) {
    this.requests = new PermissionRequests(host, stream.events, profile.protectedPaths);
    this.#host = host;
    this.#stream = stream;
    this.#modes = modes;
  }

  get isAnyOpen(): boolean {
    return this.#unanswered.size > 0;
  }

  /** @param isCancelled - The turn has been cancelled, after which the protocol allows one answer only. */
  serve(message: JsonObject, origin: CallOrigin, isCancelled: boolean, settle?: Settle): void {
    const { decoder } = this.#stream;
    const updates = decoder.decode(message);
    const { call, detail } = decoder.latestCall as DescribedAcpCall;
    const { examine, readsAnswerMeta } = setupOf(this.#host.context);
    const answers = answersTo(message, readsAnswerMeta?.(message) ? detail : null);
    let refusal = 'The request was cancelled.';
    const denial = (reason: string): JsonObject => {
      refusal = reason;
      return answers.denial(reason);
    };
    this.#unanswered.add(message);
    const onAnswer = (answer: JsonObject, mode?: PermissionMode): void => {
      this.#unanswered.delete(message);
      this.#stream.record(answer);
      const wasApproved = decoder.latestCall?.wasApproved === true;
      if (mode !== undefined) this.#modes.goOnIn(mode);
      else if (call.kind === 'switch_mode' && wasApproved) this.#modes.leavePlan();
      settle?.(wasApproved ? null : refusal);
    };
    if (isCancelled) {
      this.#stream.events.emit(message, updates, origin);
      this.#host.write(answers.cancellation);
      onAnswer(answers.cancellation);
      return;
    }
    this.requests.decide({
      ...answers,
      denial,
      updates,
      call,
      detail,
      origin,
      onAnswer,
      examine: examine && (async () => examine(await this.#withPath(call))),
      cliApprovesEdits: !this.#modes.isEmulating,
    });
  }

  /** Takes a call as an update has described it. */
  onDescribed(call: ToolCall): void {
    if (call.paths.length > 0) this.#awaitingPath.get(call.toolUseId)?.(call);
  }

  /** opencode names the file of a read only in an update, which may come just after the request. */
  async #withPath(call: ToolCall): Promise<ToolCall> {
    if (call.kind !== 'read' || call.paths.length > 0) return call;
    return new Promise<ToolCall>((resolve) => {
      this.#awaitingPath.set(call.toolUseId, resolve);
      setTimeout(resolve, PATH_WAIT_MS, call).unref();
    }).finally(() => this.#awaitingPath.delete(call.toolUseId));
  }
}
