import type { JsonObject, PermissionRequestEvent, ToolCall } from '@activecli/events';
import { type CallContext, type Gate, objectionToEdit, type Refusal, type Turn } from '@activecli/session';
import { categoryOf } from '../categories.js';
import { type Decision, decideByKind } from '../matrix.js';
import type { WidgetMode } from '../modes.js';
import type { PermissionPolicy } from '../policy.js';

/** A tool call with what was decided about it: one entry of an audit log. It is plain data, and safe to stringify. */
export interface ToolDecision extends ToolCall, Decision {
  /** The mode of the run; `null` for a background task that has outlived its run. */
  readonly permissionMode: WidgetMode | null;
}

export interface Rules {
  readonly mode: WidgetMode;
  readonly policy: PermissionPolicy;
}

interface Run extends Rules {
  /** Calls that the gate allowed and reported, and whose permission request is yet to come. */
  readonly reported: Set<string>;
}

interface PolicyEnforcerOptions {
  readonly workingDirectory: string;
  readonly protectedPaths: readonly string[];
  readonly hostGate: Gate | null;
  readonly onDecision: ((decision: ToolDecision, context: CallContext) => unknown) | null;
}

/** Decides each call by the rules of the run that it belongs to. */
export class PolicyEnforcer {
  readonly #options: PolicyEnforcerOptions;
  readonly #runs = new WeakMap<Turn, Run>();

  constructor(options: PolicyEnforcerOptions) {
    this.#options = options;
  }

  register(turn: Turn, rules: Rules): void {
    this.#runs.set(turn, { ...rules, reported: new Set() });
  }

  /** Refusals are given here, because an agent's own rules and hooks can answer a permission request before us. */
  async gate(call: ToolCall, context: CallContext): Promise<Refusal | null> {
    const run = this.#runOf(context);
    let decision = this.#decide(call, run);
    if (decision.action === 'allow') decision = await this.#consultHostGate(call, decision, context);
    await this.#report(call, decision, context);
    if (decision.action !== 'allow') return { reason: decision.reason, cancel: decision.action === 'cancel' };
    run?.reported.add(keyOf(call));
    return null;
  }

  /** Decides afresh: the gate does not see reads, and the files may have changed since it saw an edit. */
  async answer(request: PermissionRequestEvent, { turn }: CallContext): Promise<JsonObject> {
    const run = this.#runOf({ turn });
    const [decision, answer] = answerWith(request, this.#decide(request, run));
    const isRepeat = run?.reported.delete(keyOf(request)) === true && decision.action === 'allow';
    if (!isRepeat) await this.#report(request, decision, { turn });
    return answer;
  }

  #runOf({ turn }: CallContext): Run | undefined {
    return turn === null ? undefined : this.#runs.get(turn);
  }

  #decide({ kind, paths }: ToolCall, run: Run | undefined): Decision {
    if (run === undefined) {
      const reason = 'The run that started this task has ended, and its permissions with it.';
      return { action: 'cancel', category: categoryOf(kind), reason };
    }
    const decision = decideByKind(kind, run.mode, run.policy);
    if (decision.action !== 'allow' || decision.category !== 'fileEdit' || run.mode === 'bypassPermissions') {
      return decision;
    }
    const objection = objectionToEdit(paths, this.#options.workingDirectory, this.#options.protectedPaths);
    return objection === null ? decision : { ...decision, action: 'cancel', reason: objection };
  }

  async #consultHostGate(call: ToolCall, allowed: Decision, context: CallContext): Promise<Decision> {
    try {
      const refusal = await this.#options.hostGate?.(call, context);
      if (refusal === null || refusal === undefined) return allowed;
      if (typeof refusal.reason !== 'string') throw new TypeError('a gate must return { reason } or nothing');
      return { ...allowed, action: refusal.cancel === true ? 'cancel' : 'deny', reason: refusal.reason };
    } catch (thrown) {
      // The session turns the error into a refusal, which the audit log must show too.
      await this.#report(call, { ...allowed, action: 'deny', reason: "The host's gate failed." }, context);
      throw thrown;
    }
  }

  async #report(call: ToolCall, decision: Decision, context: CallContext): Promise<void> {
    const { toolUseId, toolName, input, kind, paths } = call;
    const permissionMode = this.#runOf(context)?.mode ?? null;
    try {
      await this.#options.onDecision?.(
        { toolUseId, toolName, input, kind, paths, ...decision, permissionMode },
        context,
      );
    } catch (cause) {
      throw new Error(`onDecision failed: ${messageOf(cause)}`, { cause });
    }
  }
}

/** An adapter throws where it can't allow a call just once. That ends in a refusal, which the audit log must show. */
function answerWith(request: PermissionRequestEvent, decision: Decision): [Decision, JsonObject] {
  if (decision.action !== 'allow') return [decision, request[decision.action](decision.reason)];
  try {
    return [decision, request.approve()];
  } catch (thrown) {
    return answerWith(request, { ...decision, action: 'cancel', reason: messageOf(thrown) });
  }
}

function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

function keyOf({ toolUseId, toolName }: ToolCall): string {
  return JSON.stringify([toolUseId, toolName]);
}
