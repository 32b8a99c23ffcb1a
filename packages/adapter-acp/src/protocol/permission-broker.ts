import type { JsonObject, ToolCall } from '@activecli/events';
import { type CallOrigin, type ConnectionHost, objectionToEdit, PermissionMode } from '@activecli/session';
import { AcpPermissionRequestEvent } from '../events/permission-request-event.js';
import { AcpGenericEvent } from '../events/update-events.js';
import type { ModeKeeper } from './mode-keeper.js';
import { changesFiles, type TrackedCall } from './tool-calls.js';

interface OpenRequest {
  readonly request: AcpPermissionRequestEvent;
  readonly tracked: TrackedCall;
}

/** Takes each permission request past the gate and the mode, and only then to the host. Each is answered once. */
export class PermissionBroker {
  readonly #host: ConnectionHost;
  readonly #modes: ModeKeeper;
  readonly #protectedPaths: readonly string[];
  readonly #open = new Map<string | null, OpenRequest>();

  constructor(host: ConnectionHost, modes: ModeKeeper, protectedPaths: readonly string[]) {
    this.#host = host;
    this.#modes = modes;
    this.#protectedPaths = protectedPaths;
  }

  /** A request that the host need not answer reaches subscribers as a plain event. */
  async serve(message: JsonObject, tracked: TrackedCall, origin: CallOrigin, isCancelled: boolean): Promise<void> {
    const { call } = tracked;
    const request = new AcpPermissionRequestEvent(message, call);
    this.#open.set(request.requestId, { request, tracked });
    const answer = isCancelled ? request.cancel() : await this.#decide(request, call, origin);
    const isOpen = this.#open.get(request.requestId)?.request === request;
    if (isOpen && answer === null) {
      this.#host.ask(request, origin);
      return;
    }
    if (isOpen && answer !== null) this.answer(request.requestId, answer);
    this.#host.emit(new AcpGenericEvent(message), isOpen ? origin : { background: true });
  }

  answer(requestId: string | null, answer: JsonObject): void {
    const open = this.#open.get(requestId);
    if (open === undefined) return;
    this.#open.delete(requestId);
    const isApproved = open.request.isApprovedBy(answer);
    open.tracked.wasApproved = isApproved;
    if (!isApproved && open.tracked.failure === 'failed') open.tracked.failure = 'denied';
    this.#host.write(answer);
    if (isApproved && open.request.kind === 'switch_mode') this.#modes.leavePlan();
  }

  cancel(requestId: string): void {
    const open = this.#open.get(requestId);
    if (open === undefined) return;
    this.answer(requestId, open.request.cancel());
    this.#host.withdraw(requestId);
  }

  cancelAll(): void {
    for (const { request } of [...this.#open.values()]) this.cancel(request.requestId);
  }

  /** @returns `null` if the host has to be asked. */
  async #decide(request: AcpPermissionRequestEvent, call: ToolCall, origin: CallOrigin): Promise<JsonObject | null> {
    const verdict = await this.#host.judge(call, origin);
    if (verdict.action === 'refuse') return verdict.cancel ? request.cancel() : request.deny();
    return verdict.action === 'pass' && request.canApprove && this.#modeAllows(call) ? request.approve() : null;
  }

  #modeAllows(call: ToolCall): boolean {
    const { enforcedMode, options } = this.#host;
    if (enforcedMode === PermissionMode.BYPASS) return true;
    if (enforcedMode !== PermissionMode.AUTO_EDIT || !this.#modes.isEmulating || !changesFiles(call)) return false;
    return objectionToEdit(call.paths, options.workingDirectory, this.#protectedPaths) === null;
  }
}
