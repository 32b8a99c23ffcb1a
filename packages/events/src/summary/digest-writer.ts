import { asNumber, type JsonObject } from '../json.js';
import { hasTokens, NO_USAGE } from '../usage.js';
import { CallRows, mergeCopies } from './call-rows.js';
import type { CallLabel, CostState, Digest, LoggedCall, LoggedSession, StreamStep } from './digest.js';
import { NO_ID } from './ids.js';
import { entryOf } from './maps.js';
import { UNKNOWN } from './model-call.js';
import { type LoggedToolCall, NONE, OUTCOMES } from './tool-rows.js';

/** Tells a {@link DigestWriter} what one format's entries say. */
export interface UsageReader {
  read(entry: JsonObject, time: number | null): void;
  /** Writes what is known only once the log has ended. */
  end?(): void;
}

/** Collects the {@link Digest} of one log. */
export class DigestWriter {
  readonly permissionModes = new Set<string>();
  readonly failedTurnIds: number[] = [];
  readonly costStates: CostState[] = [];
  readonly streamSteps: StreamStep[] = [];
  readonly #sessions = new Map<string, LoggedSession>();
  readonly #sessionIndexes = new Map<LoggedSession | null, number>();
  readonly #labels = new Map<string, CallLabel>();
  readonly #toolNames = new Map<string, number>();
  readonly #entryIds: number[] = [];
  #entriesWithoutId = 0;
  readonly #calls = new CallRows();
  readonly #toolCalls: number[] = [];
  /** Held back, since the next entries often repeat it. */
  #lastCall: LoggedCall | null = null;
  /** Most entries have the conversation and the label of the one before. */
  #lastSession: LoggedSession | null = null;
  #lastLabel: CallLabel | null = null;
  #startedAt = Infinity;
  #endedAt = -Infinity;

  /** The conversation that was last asked for. */
  get lastSession(): LoggedSession | null {
    return this.#lastSession;
  }

  /** The record of a conversation, made on first use. */
  session(agent: string, given: string | null, kind: LoggedSession['kind']): LoggedSession {
    const [id, last] = [given ?? UNKNOWN, this.#lastSession];
    if (last?.id === id && last.kind === kind && last.agent === agent) return last;
    this.#lastSession = entryOf(this.#sessions, `${agent} ${kind} ${id}`, () => {
      const place = { project: null, mainFolder: null, repositoryId: NO_ID };
      const session = { id, agent, kind, openedAt: Infinity, ...place, isLowerBound: false };
      this.#sessionIndexes.set(session, this.#sessionIndexes.size);
      return session;
    });
    return this.#lastSession;
  }

  /** Gives a conversation the id that its log names only at the end. */
  nameSession(session: LoggedSession, id: string): void {
    this.#sessions.delete(`${session.agent} ${session.kind} ${session.id}`);
    session.id = id;
  }

  /** The label for calls, made on first use. By default they are single, standard calls of the main conversation. */
  label(session: LoggedSession, given: string | null, more: Partial<Omit<CallLabel, 'session' | 'model'>>): CallLabel {
    const { subagentId = null, tier = null, isAggregate = false } = more;
    const [model, last] = [given ?? UNKNOWN, this.#lastLabel];
    const isSame = last?.session === session && last.model === model && last.subagentId === subagentId;
    if (isSame && last.tier === tier && last.isAggregate === isAggregate) return last;
    const key = JSON.stringify([this.#sessionIndexes.get(session), model, subagentId, tier, isAggregate]);
    this.#lastLabel = entryOf(this.#labels, key, () => ({ session, model, subagentId, tier, isAggregate }));
    return this.#lastLabel;
  }

  /** Counts an entry. One with no id takes no memory. */
  addEntry(id: number, time: number | null): void {
    if (id === NO_ID) this.#entriesWithoutId++;
    else this.#entryIds.push(id);
    this.addTime(time);
  }

  /** Widens the span of time that the log covers. */
  addTime(time: number | null): void {
    if (time === null) return;
    if (time < this.#startedAt) this.#startedAt = time;
    if (time > this.#endedAt) this.#endedAt = time;
  }

  /** Adds a model call, or another copy of one. One that is final and has no tokens, such as a failure's, is none. */
  addCall(call: LoggedCall): void {
    if (call.isFinal && !hasTokens(call.tokens)) return;
    if (call.id !== NO_ID && call.id === this.#lastCall?.id) {
      this.#lastCall = mergeCopies(this.#lastCall, call);
    } else {
      this.#packLastCall();
      this.#lastCall = call;
    }
  }

  /** Notes a call that was made, and whose tokens the log lacks. */
  addGap(session: LoggedSession, given: number | null): void {
    const time = given ?? asNumber(session.openedAt);
    this.addCall({ id: NO_ID, label: this.label(session, null, {}), time, isFinal: false, tokens: NO_USAGE });
  }

  /** Adds a tool call, its outcome, or another copy of either. */
  addToolCall({ id, name, status, time }: LoggedToolCall, session: LoggedSession | null = this.#lastSession): void {
    const nameIndex = name === undefined ? NONE : entryOf(this.#toolNames, name, () => this.#toolNames.size);
    const outcome = status === undefined ? NONE : OUTCOMES.indexOf(status);
    if (nameIndex === NONE && outcome === NONE) return;
    this.#toolCalls.push(id, nameIndex, outcome, time ?? Number.NaN, this.#sessionIndexes.get(session) ?? NONE);
  }

  /** The digest, once the log has ended. */
  end(isUnknown: boolean): Digest {
    this.#packLastCall();
    return {
      entryIds: new Float64Array(this.#entryIds),
      entriesWithoutId: this.#entriesWithoutId,
      isUnknown,
      startedAt: this.#startedAt,
      endedAt: this.#endedAt,
      permissionModes: [...this.permissionModes],
      failedTurnIds: this.failedTurnIds,
      sessions: [...this.#sessionIndexes.keys()] as LoggedSession[],
      calls: this.#calls.pack(),
      toolCalls: new Float64Array(this.#toolCalls),
      toolNames: [...this.#toolNames.keys()],
      costStates: this.costStates,
      streamSteps: this.streamSteps,
    };
  }

  #packLastCall(): void {
    if (this.#lastCall !== null) this.#calls.add(this.#lastCall);
  }
}
