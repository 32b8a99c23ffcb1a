import { isDeepStrictEqual } from 'node:util';
import type { JsonObject, PermissionRequestEvent } from '@activecli/events';
import type { Permissions, RequestContext } from '../agent/permissions.js';
import { ActiveCliError, callbackFailed } from '../errors.js';
import type { Unsubscribe } from '../listeners.js';
import { type CallContext, changesFiles, needsOwnAnswer } from '../modes/gate.js';

/** What a {@link PermissionHandler} gets beside the request. */
export interface PermissionContext extends CallContext {
  /** Aborts when the CLI no longer waits for the answer, so that a dialog can close. */
  readonly signal: AbortSignal;
  /** Whether a rule of the host's or of the agent's user wants a person to answer. A handler that answers by itself should then deny. */
  readonly needsPerson: boolean;
}

/** Decides a request, by returning its `approve()`, `deny()` or `cancel()`. */
export type PermissionHandler = (
  request: PermissionRequestEvent,
  context: PermissionContext,
) => JsonObject | Promise<JsonObject>;

type Covers = (request: PermissionRequestEvent) => boolean | Promise<boolean>;
type EditCheck = (paths: readonly string[]) => Promise<boolean>;

/** Sees that every permission request of a conversation gets an answer, and that a doubt gets a denial. */
export class PermissionResponder {
  readonly #isSafeEdit: EditCheck;
  readonly #warn: (error: ActiveCliError) => void;
  readonly #standingApprovals: Covers[] = [];
  #handler: PermissionHandler | null = null;

  constructor(isSafeEdit: EditCheck, warn: (error: ActiveCliError) => void) {
    this.#isSafeEdit = isSafeEdit;
    this.#warn = warn;
  }

  setHandler(handler: PermissionHandler): Unsubscribe {
    this.#handler = handler;
    return (): void => {
      if (this.#handler === handler) this.#handler = null;
    };
  }

  remember(first: PermissionRequestEvent, covers: Covers = (later) => this.#isAlike(first, later)): void {
    if (needsOwnAnswer(first.kind)) {
      const message = `${first.toolName} needs an answer each time. Use approve().`;
      throw new ActiveCliError('unsupported', message);
    }
    this.#standingApprovals.push(
      (later) => later.toolName === first.toolName && later.kind === first.kind && covers(later),
    );
  }

  async serve(permissions: Permissions, request: PermissionRequestEvent, context: RequestContext): Promise<void> {
    try {
      if (context.signal.aborted) return;
      const answer = await this.#decide(request, context);
      if (permissions.requestIdOf(answer) !== request.requestId) {
        throw new TypeError("it must return this request's approve(), deny() or cancel()");
      }
      if (!context.signal.aborted) permissions.respond(answer);
    } catch (thrown) {
      // A dialog that is closed by the signal usually rejects, and that is no fault.
      if (context.signal.aborted) return;
      this.#warn(thrown instanceof ActiveCliError ? thrown : callbackFailed('permission handler', thrown));
      permissions.deny(request, "The host's permission handler failed, so the request was denied.");
    }
  }

  async #decide(request: PermissionRequestEvent, { isOneOff, ...context }: RequestContext): Promise<JsonObject> {
    for (const covers of context.needsPerson || isOneOff ? [] : this.#standingApprovals) {
      if (await covers(request)) return request.approve();
    }
    context.signal.throwIfAborted();
    if (this.#handler === null)
      return request.deny('The host has no permission handler, so nobody could approve this.');
    return this.#handler(request, context);
  }

  #isAlike(first: PermissionRequestEvent, later: PermissionRequestEvent): boolean | Promise<boolean> {
    if (first.kind === 'execute') return isSameCommand(first.input, later.input);
    if (first.kind === 'fetch') return isSameOrigin(first.input, later.input);
    const hasSamePaths = isDeepStrictEqual(first.paths, later.paths);
    if (!changesFiles(first.kind)) return hasSamePaths;
    return (hasSamePaths && later.paths.length > 0) || this.#isSafeEdit(later.paths);
  }
}

/** The model words its description anew each time. An agent that shows no input shows nothing to compare. */
function isSameCommand(first: JsonObject, later: JsonObject): boolean {
  const essence = (input: JsonObject): JsonObject => ({ ...input, description: null });
  return Object.keys(first).some((key) => key !== 'description') && isDeepStrictEqual(essence(first), essence(later));
}

/** A web search has a query and no address. A fetch that shows neither could go anywhere. */
function isSameOrigin(first: JsonObject, later: JsonObject): boolean {
  const originOf = ({ url, query }: JsonObject): string => {
    if (url === undefined) return typeof query === 'string' ? 'search' : 'null';
    return typeof url === 'string' && URL.canParse(url) ? new URL(url).origin : 'null';
  };
  return originOf(first) !== 'null' && originOf(first) === originOf(later);
}
