import type { JsonObject } from '../json.js';
import { countTokens } from '../usage.js';
import { CallTable, mergeCopies } from './call-table.js';
import type { CallLabel, CostState, Digest, LoggedCall, LoggedSession, StreamStep, ToolOutcome } from './digest.js';
import { IdList, NO_ID } from './ids.js';
import { entryOf } from './maps.js';
import { UNKNOWN } from './model-call.js';

/** Tells a {@link DigestWriter} what one format's entries say about model calls. */
export interface UsageReader {
  read(entry: JsonObject, time: number | null): void;
}

/** Collects the {@link Digest} of one log. */
export class DigestWriter {
  readonly entryIds = new IdList();
  readonly permissionModes = new Set<string>();
  readonly failedTurnIds: number[] = [];
  readonly toolOutcomes: ToolOutcome[] = [];
  readonly costStates: CostState[] = [];
  readonly streamSteps: StreamStep[] = [];
  readonly #sessions = new Map<string, LoggedSession>();
  readonly #labels = new Map<string, CallLabel>();
  readonly #toolNames = new Map<string, number>();
  readonly #calls = new CallTable();
  readonly #toolCalls: number[] = [];
  /** Held back, since the next entries often repeat it. */
  #lastCall: LoggedCall | null = null;
  /** Most entries are of the same conversation as the one before. */
  #lastSession: { readonly id: string | null; readonly session: LoggedSession } | null = null;
  #startedAt = Infinity;
  #endedAt = -Infinity;

  /** The record of a conversation, made on first use. */
  session(agent: string, id: string | null, kind: LoggedSession['kind']): LoggedSession {
    const last = this.#lastSession;
    if (last?.id === id && last.session.kind === kind && last.session.agent === agent) return last.session;
    const session = entryOf(this.#sessions, `${agent} ${kind} ${id}`, () => {
      return { id: id ?? UNKNOWN, agent, kind, openedAt: Infinity, project: null, isLowerBound: false };
    });
    this.#lastSession = { id, session };
    return session;
  }

  /** The label for calls, made on first use. By default they are single calls of the main conversation. */
  label(session: LoggedSession, model: string | null, more: Partial<Omit<CallLabel, 'session' | 'model'>>): CallLabel {
    const { subagentId = null, isFast = false, isAggregate = false } = more;
    const key = JSON.stringify([session.agent, session.id, session.kind, model, subagentId, isFast, isAggregate]);
    return entryOf(this.#labels, key, () => ({ session, model: model ?? UNKNOWN, subagentId, isFast, isAggregate }));
  }

  /** Widens the span of time that the log covers. */
  addTime(time: number | null): void {
    if (time === null) return;
    if (time < this.#startedAt) this.#startedAt = time;
    if (time > this.#endedAt) this.#endedAt = time;
  }

  /** Adds a model call, or another copy of one. One with no tokens, such as a failure's, is none. */
  addCall(call: LoggedCall): void {
    if (countTokens([call.tokens]) === 0) return;
    if (call.id !== NO_ID && call.id === this.#lastCall?.id) {
      this.#lastCall = mergeCopies(this.#lastCall, call);
    } else {
      this.#packLastCall();
      this.#lastCall = call;
    }
  }

  /** Adds a tool call, or another copy of one. */
  addToolCall(id: number, name: string, time: number | null): void {
    const nameIndex = entryOf(this.#toolNames, name, () => this.#toolNames.size);
    this.#toolCalls.push(id, nameIndex, time ?? Number.NaN);
  }

  /** The digest, once the log has ended. */
  end(isUnknown: boolean): Digest {
    this.#packLastCall();
    return {
      entryIds: this.entryIds.pack(),
      entriesWithoutId: this.entryIds.missing,
      isUnknown,
      startedAt: this.#startedAt,
      endedAt: this.#endedAt,
      permissionModes: [...this.permissionModes],
      failedTurnIds: this.failedTurnIds,
      sessions: [...this.#sessions.values()],
      calls: this.#calls.pack(),
      toolCalls: new Float64Array(this.#toolCalls),
      toolNames: [...this.#toolNames.keys()],
      toolOutcomes: this.toolOutcomes,
      costStates: this.costStates,
      streamSteps: this.streamSteps,
    };
  }

  #packLastCall(): void {
    if (this.#lastCall !== null) this.#calls.set(this.#calls.length, this.#lastCall);
  }
}
