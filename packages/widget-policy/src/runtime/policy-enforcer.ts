import type { JsonObject, PermissionRequestEvent, ToolCall } from '@activecli/events';
import { messageOf } from '@activecli/events/wire';
import {
  type Adapter,
  type CallContext,
  type DetailedCall,
  findObjectionToEdit,
  findObjectionToRead,
  type PermissionContext,
  type Refusal,
  type Ruling,
  type SpawnOptions,
  type Turn,
} from '@activecli/session';
import { categoryOf } from '../categories.js';
import type { Decision } from '../matrix.js';
import type { WidgetMode } from '../modes.js';
import { decideBy, type Terms } from './terms.js';

/** A tool call with what was decided about it: one entry of an audit log. It is plain data, and safe to stringify. */
export interface ToolDecision extends ToolCall, Decision {
  /** The mode that decided; `null` for a background task that has outlived its run. */
  readonly permissionMode: WidgetMode | null;
}

type Outcome = Omit<ToolDecision, keyof ToolCall>;

interface Run {
  /** The latest limit when the run was queued. All that come after it hold the run. */
  readonly since: Limit;
  /** A call must be allowed by each. */
  readonly terms: readonly Terms[];
  /** The runtime's defaults when the run was queued. */
  readonly defaults: Terms;
  /** Calls that the gate allowed and reported, and whose permission request is yet to come. */
  readonly reported: Set<string>;
}

/** Terms that were applied to the runs so far. Each leads to the next, so that only runs keep the old ones alive. */
interface Limit {
  next?: Limit & { readonly terms: Terms };
}

interface PolicyEnforcerOptions {
  readonly spawnOptions: SpawnOptions;
  readonly adapter: Pick<Adapter, 'protectedPaths' | 'additionalDirectories'>;
  readonly onDecision: ((decision: ToolDecision, context: CallContext) => unknown) | null;
}

const NEEDS_PERSON = {
  action: 'cancel',
  reason: "A rule of the agent's user wants a person to approve this, and nobody is there.",
} as const;

/** Decides each call by the terms of the run that it belongs to. */
export class PolicyEnforcer {
  /** The terms of a run that names none. */
  defaults: Terms;
  readonly #options: PolicyEnforcerOptions;
  readonly #runs = new WeakMap<Turn, Run>();
  #limit: Limit = {};

  constructor(defaults: Terms, options: PolicyEnforcerOptions) {
    this.defaults = defaults;
    this.#options = options;
  }

  /**
   * Notes a run before it has a turn, since the terms may change while it is being queued.
   * @returns The function that gives its turn its terms.
   */
  beginRun(): (turn: Turn, terms: readonly Terms[]) => void {
    const run = { since: this.#limit, defaults: this.defaults, reported: new Set<string>() };
    return (turn: Turn, terms: readonly Terms[]): void => void this.#runs.set(turn, { ...run, terms });
  }

  /** Holds every run so far to these terms too, until it ends. */
  limitRunsSoFar(terms: Terms): void {
    this.#limit.next = { terms };
    this.#limit = this.#limit.next;
  }

  /** The terms for text that was steered into a turn and missed it: that turn's, and any defaults chosen since. */
  termsAfter(turn: Turn): readonly Terms[] {
    const run = this.#runOf({ turn });
    if (run === undefined) return [this.defaults];
    return run.defaults === this.defaults ? run.terms : [...this.#termsOf(run), this.defaults];
  }

  /** Refusals are given here, because an agent's own rules and hooks can answer a permission request before us. */
  async gate(call: DetailedCall, context: CallContext): Promise<Refusal | null> {
    const run = this.#runOf(context);
    const limit = this.#limit;
    let decision = await this.#decide(call, run, context.ruling);
    if (decision.action === 'allow') decision = await this.#consultHostGate(call, decision, context);
    await this.#report(call, decision, context);
    if (decision.action !== 'allow') return { reason: decision.reason, cancel: decision.action === 'cancel' };
    // Terms that came while the checks above ran hold for this call too.
    if (this.#limit !== limit) return this.gate(call, context);
    run?.reported.add(keyOf(call));
    return null;
  }

  /** Decides afresh: the gate does not see reads, and the files may have changed since it saw an edit. */
  async answer(request: PermissionRequestEvent, context: PermissionContext): Promise<JsonObject> {
    const { turn, needsPerson, ruling } = context;
    const run = this.#runOf({ turn });
    const limit = this.#limit;
    // An allow rule has answered every request that it can.
    const outcome = await this.#decide(request, run, ruling?.action === 'allow' ? undefined : ruling);
    const isBeyondPolicy = needsPerson && outcome.action === 'allow';
    const [decision, answer] = answerWith(request, isBeyondPolicy ? { ...outcome, ...NEEDS_PERSON } : outcome);
    const isRepeat = run?.reported.delete(keyOf(request)) === true && decision.action === 'allow';
    if (!isRepeat) await this.#report(request, decision, { turn });
    return decision.action === 'allow' && this.#limit !== limit ? this.answer(request, context) : answer;
  }

  #runOf({ turn }: CallContext): Run | undefined {
    return turn === null ? undefined : this.#runs.get(turn);
  }

  #termsOf(run: Run): readonly Terms[] {
    const terms = [...run.terms];
    for (let limit = run.since.next; limit !== undefined; limit = limit.next) terms.push(limit.terms);
    return terms;
  }

  async #decide(call: ToolCall, run: Run | undefined, ruling: Ruling | undefined): Promise<Outcome> {
    const outcomes = (run === undefined ? [] : this.#termsOf(run)).map(
      (terms): Outcome => ({ ...decideBy(terms, call.kind, ruling), permissionMode: terms.mode }),
    );
    const decision =
      outcomes.find(({ action }) => action !== 'allow') ??
      outcomes.find(({ permissionMode }) => permissionMode !== 'bypassPermissions') ??
      outcomes[0];
    if (decision === undefined) {
      const reason = 'The run that started this task has ended, and its permissions with it.';
      return { action: 'cancel', category: categoryOf(call.kind), reason, permissionMode: null };
    }
    // An allow rule has had the paths checked.
    if (decision.action !== 'allow' || decision.permissionMode === 'bypassPermissions' || ruling) return decision;
    const objection = await this.#objectionTo(call);
    return objection === null ? decision : { ...decision, action: 'cancel', reason: objection };
  }

  async #objectionTo({ kind, paths }: ToolCall): Promise<string | null> {
    const { adapter, spawnOptions } = this.#options;
    const workspace = { ...spawnOptions, additionalDirectories: adapter.additionalDirectories };
    if (kind === 'read' || kind === 'search') return findObjectionToRead(paths, workspace);
    const isEdit = categoryOf(kind) === 'fileEdit';
    return isEdit ? findObjectionToEdit(paths, workspace, adapter.protectedPaths) : null;
  }

  async #consultHostGate(call: DetailedCall, allowed: Outcome, context: CallContext): Promise<Outcome> {
    try {
      const refusal = await this.#options.spawnOptions.gate?.(call, context);
      if (refusal === null || refusal === undefined) return allowed;
      if (typeof refusal.reason !== 'string') throw new TypeError('a gate must return { reason } or nothing');
      return { ...allowed, action: refusal.cancel === true ? 'cancel' : 'deny', reason: refusal.reason };
    } catch (thrown) {
      // The session turns the error into a refusal, which the audit log must show too.
      await this.#report(call, { ...allowed, action: 'deny', reason: "The host's gate failed." }, context);
      throw thrown;
    }
  }

  async #report(call: ToolCall, decision: Outcome, context: CallContext): Promise<void> {
    const { toolUseId, toolName, input, kind, paths } = call;
    try {
      await this.#options.onDecision?.({ toolUseId, toolName, input, kind, paths, ...decision }, context);
    } catch (cause) {
      throw new Error(`onDecision failed: ${messageOf(cause)}`, { cause });
    }
  }
}

/** An adapter throws where it can't allow a call just once. That ends in a refusal, which the audit log must show. */
function answerWith(request: PermissionRequestEvent, decision: Outcome): [Outcome, JsonObject] {
  if (decision.action !== 'allow') return [decision, request[decision.action](decision.reason)];
  try {
    return [decision, request.approve()];
  } catch (thrown) {
    return answerWith(request, { ...decision, action: 'cancel', reason: messageOf(thrown) });
  }
}

function keyOf({ toolUseId, toolName }: ToolCall): string {
  return JSON.stringify([toolUseId, toolName]);
}
