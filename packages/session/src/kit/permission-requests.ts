import { isDeepStrictEqual } from 'node:util';
import type { JsonObject, PermissionRequestEvent } from '@activecli/events';
import { carrying } from '@activecli/events/wire';
import type { ConnectionHost } from '../adapter/adapter.js';
import type { CallOrigin } from '../adapter/call-origin.js';
import { asActiveCliError } from '../errors.js';
import { changesFiles, onlyLooks, type Verdict } from '../modes/gate.js';
import { PermissionMode } from '../modes/permission-mode.js';
import { findObjection, findObjectionToEdit } from '../workspace/path-check.js';
import type { EventBuilder } from './event-builder.js';
import { type Examination, modeOfApproval, requestEventOf, type ToolRequest } from './tool-request.js';
import { withValues } from './with-values.js';

interface OpenRequest {
  readonly request: ToolRequest;
  readonly event: PermissionRequestEvent;
  /** The denials made for it so far, each of which may hold its own reason. */
  readonly denials: JsonObject[];
}

const EDITING_MODES: readonly (PermissionMode | null)[] = [PermissionMode.AUTO_EDIT, PermissionMode.AUTO];

/** The open permission requests of one process. Each goes past the gate, then the mode, then the host, and is answered once. */
export class PermissionRequests {
  readonly #host: ConnectionHost;
  readonly #events: EventBuilder;
  readonly #protectedPaths: readonly string[];
  readonly #open = new Map<string | null, OpenRequest>();

  /** @param protectedPaths - The adapter's. `auto_edit` never approves an edit there. */
  constructor(host: ConnectionHost, events: EventBuilder, protectedPaths: readonly string[]) {
    this.#host = host;
    this.#events = events;
    this.#protectedPaths = protectedPaths;
  }

  /**
   * Sees a request through to its answer. It is refused if the gate or the mode forbids it, approved if the mode allows
   * it, and otherwise put to the host. One that the host need not answer is emitted as a `GenericEvent`.
   */
  decide(request: ToolRequest): void {
    const { type, sessionId } = this.#events.labelsOf(request.entry);
    const denials: JsonObject[] = [];
    const denial = (reason: string): JsonObject => {
      const line = request.denial(reason);
      denials.push(line);
      return line;
    };
    const event = carrying(withValues(requestEventOf({ ...request, denial }), { type, sessionId }), []);
    const open = { request, event, denials };
    this.#open.set(request.requestId, open);
    if (request.updates?.length) this.#events.emit(request.entry, request.updates, request.origin);
    this.#decide(open).catch((thrown: unknown) => this.#host.fail(asActiveCliError(thrown)));
  }

  /** What an answer to an open request decides. A connection's `outcomeOf` needs only to call this. */
  outcomeOf(
    answer: JsonObject,
    { requestId }: Pick<PermissionRequestEvent, 'requestId'>,
  ): 'approved' | 'denied' | 'cancelled' {
    const open = this.#open.get(requestId);
    if (open?.denials.some((denial) => isDeepStrictEqual(denial, answer))) return 'denied';
    return open === undefined || isDeepStrictEqual(open.request.cancellation, answer) ? 'cancelled' : 'approved';
  }

  /** Writes an answer, unless its request is closed. A connection's `respond` needs only to call this. */
  respond(answer: JsonObject, { requestId }: Pick<PermissionRequestEvent, 'requestId'>): void {
    const open = this.#open.get(requestId);
    if (open === undefined) return;
    const isApproved = this.outcomeOf(answer, open.event) === 'approved';
    const isPlanApproved = isApproved && open.event.detail.type === 'plan';
    const named = modeOfApproval(answer);
    const mode = isPlanApproved ? (named ?? PermissionMode.ASK_BEFORE_EDIT) : undefined;
    this.#open.delete(requestId);
    this.#events.endings.noteAnswer(open.request.call.toolUseId, isApproved);
    if (mode !== undefined) this.#host.chooseMode(mode, named ? 'conversation' : 'turn');
    this.#host.write(answer);
    open.request.onAnswer?.(answer, mode);
  }

  /** Closes a request with no answer, because the CLI no longer waits for one. The host's dialog closes too. */
  withdraw(requestId: string): void {
    if (this.#open.delete(requestId)) this.#host.withdraw(requestId);
  }

  /** Answers a request with its cancellation. The host's dialog closes too. */
  cancel(requestId: string): void {
    const open = this.#open.get(requestId);
    if (open === undefined) return;
    this.respond(open.event.cancel(), open.event);
    this.#host.withdraw(requestId);
  }

  /** Cancels every open request, or those that the function picks. */
  cancelAll(picks: (request: ToolRequest) => boolean = () => true): void {
    for (const { request } of [...this.#open.values()]) if (picks(request)) this.cancel(request.requestId);
  }

  async #decide(open: OpenRequest): Promise<void> {
    const { request, event } = open;
    const found: Examination = request.examine ? await request.examine().catch(() => ({ needsPerson: true })) : {};
    const { needsPerson = false } = found;
    const isRead = await this.#isPlainRead(open, found);
    const options = { ...request.origin, reads: found.reads, cwd: found.cwd, isPlainRead: isRead };
    const verdict: Verdict = found.refusal
      ? { action: 'refuse', reason: found.refusal }
      : await this.#host.judge({ ...request.call, detail: event.detail }, options);
    const isAllowed = verdict.action === 'pass' && !needsPerson && (isRead || (await this.#modeAllows(request, found)));
    const approval = isAllowed ? request.approval : null;
    if (this.#open.get(request.requestId) !== open) {
      // The request was closed while the gate thought, and its turn may be over.
      this.#emitUnasked(request, { ...request.origin, background: true });
    } else if (verdict.action === 'refuse') {
      this.#answerUnasked(open, verdict.cancel ? event.cancel(verdict.reason) : event.deny(verdict.reason));
    } else if (approval !== null) {
      this.#answerUnasked(open, approval);
    } else {
      this.#host.ask(event, { ...options, needsPerson });
    }
  }

  /** A read that has an objection shows the host all that it would read. */
  async #isPlainRead({ request, event }: OpenRequest, { reads, needsPerson, refusal }: Examination): Promise<boolean> {
    if (reads === undefined || refusal) return false;
    const { call } = request;
    const access = { protectedPaths: null, mayBeUnseen: true };
    if (!needsPerson && (await findObjection(reads, this.#host.workspace, access)) === null) return true;
    const paths = [...new Set([...call.paths, ...reads])];
    if (onlyLooks(call.kind)) withValues(event, { paths });
    if (event.detail.type === 'read')
      withValues(event, { detail: { ...event.detail, subject: paths.join(' '), paths } });
    return false;
  }

  #answerUnasked({ request }: OpenRequest, answer: JsonObject): void {
    this.respond(answer, request);
    this.#emitUnasked(request, request.origin);
  }

  /** An entry that had updates is emitted already. */
  #emitUnasked({ entry, updates }: ToolRequest, origin: CallOrigin | undefined): void {
    if (!updates?.length) this.#events.emit(entry, [], origin);
  }

  async #modeAllows(
    { call, detail, origin = {}, cliApprovesEdits }: ToolRequest,
    found: Examination,
  ): Promise<boolean> {
    const approvesEdits = (): boolean => EDITING_MODES.includes(this.#host.modeFor(origin));
    // No mode can answer for the user.
    if (detail?.type === 'question' || detail?.type === 'plan') return false;
    if (this.#host.modeFor(origin) === PermissionMode.BYPASS) return true;
    if (found.isAllowed && this.#host.modeFor(origin) === null) return true;
    if (cliApprovesEdits || !changesFiles(call.kind) || !approvesEdits()) return false;
    const objection = await findObjectionToEdit(call.paths, this.#host.workspace, this.#protectedPaths);
    // The mode may have tightened while the paths were looked up.
    return objection === null && approvesEdits();
  }
}
