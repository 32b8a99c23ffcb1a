import type { AbstractEvent } from '../../events/abstract-event.js';
import { AssistantEvent } from '../../events/assistant-event.js';
import { readCallTokens } from '../../events/claude/call-tokens.js';
import { asObject, asObjects, asString, isObject, type JsonObject } from '../../json.js';
import { countTokens, NO_USAGE, readAmount, readModelUsage } from '../../usage.js';
import type { CallLabel, LoggedSession } from '../digest.js';
import type { DigestWriter } from '../digest-writer.js';
import { combineIds, hashId, NO_ID } from '../ids.js';
import { UNKNOWN } from '../model-call.js';

/** The steps of a call that are billed, and that the API lists only in `usage.iterations`. */
const EXTRA_ITERATIONS: readonly unknown[] = ['compaction', 'advisor_message'];

/** Reads the model calls and the stored cost in Claude Code's transcripts. */
export class TranscriptUsageReader {
  readonly #digest: DigestWriter;
  /** The last that were used. Most entries have those of the entry before. */
  #session: LoggedSession | null = null;
  #label: CallLabel | null = null;

  constructor(digest: DigestWriter) {
    this.#digest = digest;
  }

  /** Takes any entry of a transcript. */
  read(event: AbstractEvent, time: number | null): void {
    const { raw } = event;
    // A fork begins with an entry of its own, or else marks its copies.
    const session = this.sessionOf(event.sessionId, asString(raw.cwd), raw.forkedFrom ? null : time);
    if (event instanceof AssistantEvent) this.#readReply(event, session, time);
    else if (raw.type === 'cost-state') this.#readCost(raw, session.id);
    // The call that wrote the summary has no entry.
    else if (raw.type === 'system' && raw.subtype === 'compact_boundary') session.isLowerBound = true;
  }

  /** The conversation of an entry. Its first entries give its project and its start. */
  sessionOf(id: string | null, cwd: string | null, time: number | null): LoggedSession {
    if (this.#session?.id !== id) this.#session = this.#digest.session('claude', id, 'stored');
    this.#session.project ??= cwd;
    if (this.#session.openedAt === Infinity && time !== null) this.#session.openedAt = time;
    return this.#session;
  }

  #readReply(event: AssistantEvent, session: LoggedSession, time: number | null): void {
    const { raw, messageId, model } = event;
    const { usage } = asObject(raw.message);
    const tokens = readCallTokens(usage) ?? event.usage;
    // Some programs write Claude Code's shape with counts of their own.
    if (tokens === null && isObject(raw.message)) session.isLowerBound = true;
    if (tokens === null) return;
    const isApiId = messageId?.startsWith('msg_') === true;
    const request = asString(raw.requestRef) ?? (isApiId ? null : asString(raw.requestId));
    const id = callIdOf(hashId(request), hashId(messageId)) || hashId(event.uuid);
    const { iterations, speed } = asObject(usage);
    const subagentId = event.isFromSubagent ? (event.agentId ?? UNKNOWN) : null;
    const label = this.labelOf(session, model ?? UNKNOWN, subagentId, speed === 'fast');
    this.#digest.addCall({ id, label, time, isFinal: event.stopReason !== null, tokens });
    const extras = asObjects(iterations).filter(({ type }) => EXTRA_ITERATIONS.includes(type));
    for (const [index, extra] of extras.entries()) {
      this.#digest.addCall({
        id: id && combineIds(id, index),
        label: typeof extra.model === 'string' ? this.labelOf(session, extra.model, subagentId, false) : label,
        time,
        isFinal: true,
        tokens: readCallTokens(extra) ?? NO_USAGE,
      });
    }
  }

  /** The label of a reply. */
  labelOf(session: LoggedSession, model: string, subagentId: string | null, isFast: boolean): CallLabel {
    const last = this.#label;
    const isSame = last?.session === session && last.model === model && last.subagentId === subagentId;
    this.#label = isSame && last.isFast === isFast ? last : this.#digest.label(session, model, { subagentId, isFast });
    return this.#label;
  }

  #readCost(raw: JsonObject, sessionId: string): void {
    const costUsd = readAmount(raw.totalCostUSD);
    if (costUsd === null) return;
    const tokens = countTokens(readModelUsage(raw.modelUsage).values());
    this.#digest.costStates.push({ sessionId, costUsd, tokens, origin: readAmount(raw.startTime) ?? sessionId });
  }
}

/**
 * What the lines of one reply share, from hashed ids. Some gateways give every reply one message id, or none, so the
 * request counts too: by the CLI's own `requestRef`, or else by `requestId` where the message id is not the API's.
 */
export function callIdOf(request: number, message: number): number {
  return request === NO_ID ? message : combineIds(request, message);
}
