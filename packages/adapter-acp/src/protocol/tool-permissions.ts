import { resolve, sep } from 'node:path';
import type { JsonObject } from '@activecli/events';
import type { DescribedAcpCall } from '@activecli/events/wire';
import { ActiveCliError, type CallOrigin, type ConnectionHost } from '@activecli/session';
import { PermissionRequests } from '@activecli/session/adapter';
import type { AgentProfile } from '../agent-profile.js';
import { answersTo } from './answers.js';
import type { MessageStream } from './message-stream.js';
import type { ModeControl } from './mode-control.js';

/** Serves an agent's permission requests, and reports the edits that it makes without one. */
export class ToolPermissions {
  readonly requests: PermissionRequests;
  readonly #agent: string;
  readonly #host: ConnectionHost;
  readonly #stream: MessageStream;
  readonly #modes: ModeControl;

  constructor(profile: AgentProfile, host: ConnectionHost, stream: MessageStream, modes: ModeControl) {
    this.requests = new PermissionRequests(host, stream.events, profile.protectedPaths);
    this.#agent = profile.name;
    this.#host = host;
    this.#stream = stream;
    this.#modes = modes;
  }

  /** @param isCancelled - The turn has been cancelled, after which the protocol allows one answer only. */
  serve(message: JsonObject, origin: CallOrigin, isCancelled: boolean): void {
    const { decoder } = this.#stream;
    const updates = decoder.decode(message);
    const { call, detail } = decoder.latestCall as DescribedAcpCall;
    const answers = answersTo(message);
    const onAnswer = (answer: JsonObject): void => {
      this.#stream.record(answer);
      if (call.kind === 'switch_mode' && decoder.latestCall?.wasApproved) this.#modes.leavePlan();
    };
    if (isCancelled) {
      this.#stream.events.emit(message, updates, origin);
      this.#host.write(answers.cancellation);
      onAnswer(answers.cancellation);
      return;
    }
    this.requests.decide({
      ...answers,
      updates,
      call,
      detail,
      origin,
      onAnswer,
      cliApprovesEdits: !this.#modes.isEmulating,
    });
  }

  /** The agent's own allow rules come before any request. That can't be prevented from here, but it can be told. */
  checkSucceeded({ call, wasApproved }: DescribedAcpCall): void {
    if (wasApproved || !this.#modes.expectsAsking || !['edit', 'delete', 'move'].includes(call.kind)) return;
    // Agents keep their plan files outside the workspace, and write them unasked.
    const workspace = resolve(this.#host.options.workingDirectory);
    const edited = call.paths.find((path) => resolve(workspace, path).startsWith(workspace + sep));
    if (edited === undefined) return;
    const message = `${this.#agent} changed ${edited} without approval. Remove the rule in its settings that allows this.`;
    this.#host.reportError(new ActiveCliError('mode_unavailable', message));
  }
}
