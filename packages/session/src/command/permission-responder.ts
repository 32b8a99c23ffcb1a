import { isDeepStrictEqual } from 'node:util';
import type { JsonObject, PermissionRequestEvent } from '@activecli/events';
import type { AgentProcess } from '../agent/agent-process.js';
import { ActiveCliError, callbackFailed } from '../errors.js';
import type { Unsubscribe } from '../listeners.js';
import { type CallContext, changesFiles } from '../modes/gate.js';

/** What a {@link PermissionHandler} gets beside the request. */
export interface PermissionContext extends CallContext {
  /** Aborts when the CLI no longer waits for the answer, so that a dialog can close. */
  readonly signal: AbortSignal;
}

/** Decides a request, by returning its `approve()`, `deny()` or `cancel()`. */
export type PermissionHandler = (
  request: PermissionRequestEvent,
  context: PermissionContext,
) => JsonObject | Promise<JsonObject>;

type Covers = (request: PermissionRequestEvent) => boolean;

/** Sees that every permission request of a conversation gets an answer, and that a doubt gets a denial. */
export class PermissionResponder {
  readonly #isSafeEdit: (paths: readonly string[]) => boolean;
  readonly #warn: (error: ActiveCliError) => void;
  readonly #standingApprovals: Covers[] = [];
  #handler: PermissionHandler | null = null;

  constructor(isSafeEdit: (paths: readonly string[]) => boolean, warn: (error: ActiveCliError) => void) {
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
    if (first.kind === 'switch_mode' || first.kind === 'think') {
      const message = `${first.toolName} needs an answer each time. Use approve().`;
      throw new ActiveCliError('unsupported', message);
    }
    this.#standingApprovals.push(
      (later) => later.toolName === first.toolName && later.kind === first.kind && covers(later),
    );
  }

  async serve(agent: AgentProcess, request: PermissionRequestEvent, context: PermissionContext): Promise<void> {
    try {
      if (context.signal.aborted) return;
      const answer = await this.#decide(request, context);
      if (agent.requestIdOf(answer) !== request.requestId) {
        throw new TypeError("it must return this request's approve(), deny() or cancel()");
      }
      if (!context.signal.aborted) agent.respond(answer);
    } catch (thrown) {
      // A dialog that is closed by the signal usually rejects, and that is no fault.
      if (context.signal.aborted) return;
      this.#warn(thrown instanceof ActiveCliError ? thrown : callbackFailed('permission handler', thrown));
      agent.respond(request.deny("The host's permission handler failed, so the request was denied."));
    }
  }

  #decide(request: PermissionRequestEvent, context: PermissionContext): JsonObject | Promise<JsonObject> {
    if (this.#standingApprovals.some((covers) => covers(request))) return request.approve();
    if (this.#handler === null)
      return request.deny('The host has no permission handler, so nobody could approve this.');
    return this.#handler(request, context);
  }

  #isAlike(first: PermissionRequestEvent, later: PermissionRequestEvent): boolean {
    if (first.kind === 'execute') return isSameCommand(first.input, later.input);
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
