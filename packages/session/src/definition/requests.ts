import type { JsonObject, PermissionRequestEvent, Update } from '@activecli/events';
import { asString, isObject } from '@activecli/events/wire';
import type { ConnectionHost } from '../adapter/adapter.js';
import type { CallOrigin } from '../adapter/call-origin.js';
import type { EventBuilder } from '../kit/event-builder.js';
import { PermissionRequests } from '../kit/permission-requests.js';
import type { Examination } from '../kit/tool-request.js';
import { onlyLooks } from '../modes/gate.js';
import { pathsReadBy } from '../workspace/searches.js';
import type { Workspace } from '../workspace/workspace.js';
import type { LineRequest } from './definition.js';
import type { HostNote } from './host-note.js';
import type { DefinedCall } from './tools.js';

/** What {@link Requests} needs of its connection. */
export interface RequestParts {
  readonly host: ConnectionHost;
  readonly events: EventBuilder;
  readonly workspace: Workspace;
  readonly protectedPaths: readonly string[];
  note(note: HostNote): void;
}

/**
 * The open requests of a defined adapter's process. A CLI's own answer may name no request, and a late one could then
 * allow the next call. So a host's answer is `{ requestId, line }`, and only its line is written.
 */
export class Requests {
  readonly #parts: RequestParts;
  readonly #permissions: PermissionRequests;
  /** By the id of each open request, that of its call. */
  readonly #open = new Map<string, string | null>();

  constructor(parts: RequestParts) {
    const { host, events, protectedPaths } = parts;
    const write = ({ line }: JsonObject): void => host.write(line as JsonObject);
    this.#parts = parts;
    this.#permissions = new PermissionRequests(
      Object.create(host, { write: { value: write } }),
      events,
      protectedPaths,
    );
  }

  /** Takes a request, whose line has not been emitted yet, through the gate, the mode and the host. */
  serve(
    entry: JsonObject,
    request: LineRequest,
    updates: readonly Update[],
    { cwd, detail, ...call }: DefinedCall,
    origin: CallOrigin,
  ): void {
    const { host, events, note } = this.#parts;
    const { callId, allow, allowWith, deny } = request;
    if (!isObject(allow) || !(isObject(deny) || typeof deny === 'function')) {
      throw new TypeError('request must give the lines allow and deny');
    }
    const requestId = crypto.randomUUID();
    // As plain JSON, an answer is the same after a host has sent it somewhere and back.
    const answer = (isApproved: boolean, line: JsonObject): JsonObject =>
      JSON.parse(JSON.stringify({ requestId, isApproved, line }));
    this.#open.set(requestId, call.toolUseId);
    this.#permissions.decide({
      entry,
      updates,
      requestId,
      call,
      detail,
      origin,
      approval: answer(true, allow),
      ...(allowWith && { approvalWith: (input: JsonObject) => answer(true, allowWith(input)) }),
      denial: (reason) => answer(false, typeof deny === 'function' ? deny(reason) : deny),
      examine: () => this.#examine({ ...call, detail, cwd }),
      onAnswer: ({ isApproved }, mode) => {
        this.#open.delete(requestId);
        note({ callId, isApproved: isApproved === true });
        if (mode !== undefined) host.reportMode(mode);
      },
    });
    if (events.endings.isInterrupted) this.#permissions.cancel(requestId);
  }

  idOf(answer: JsonObject): string | null {
    return isObject(answer.line) ? asString(answer.requestId) : null;
  }

  respond(answer: JsonObject, request: PermissionRequestEvent): void {
    this.#permissions.respond(answer, request);
  }

  /** Refuses every open request, since a CLI may wait for its answers even after an interrupt. */
  cancelAll(): void {
    this.#permissions.cancelAll();
  }

  /** Closes the requests of a call that has ended, or those of every call. */
  withdraw(callId?: string): void {
    for (const [requestId, asked] of this.#open) {
      if (callId !== undefined && callId !== asked) continue;
      this.#open.delete(requestId);
      this.#permissions.withdraw(requestId);
    }
  }

  async #examine({ kind, paths, detail, cwd }: DefinedCall): Promise<Examination> {
    // A read whose path is not known goes to the host.
    if (!onlyLooks(kind) || paths.length === 0) return { cwd };
    const patterns = kind === 'search' ? [detail.type === 'search' ? detail.query : ''] : [];
    return { reads: await pathsReadBy(this.#parts.workspace, { paths, patterns }) };
  }
}
