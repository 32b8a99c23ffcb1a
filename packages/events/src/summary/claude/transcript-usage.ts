import { API_COUNTS, readCallTier, readCallTokens } from '../../events/claude/call-tokens.js';
import { isSeeded } from '../../formats/claude/seeded.js';
import { asObject, asObjects, asString, isObject, type JsonObject } from '../../json.js';
import {
  type CallTokens,
  countTokens,
  hasReadableCounts,
  hasTokens,
  NO_USAGE,
  readAmount,
  readModelUsage,
} from '../../usage.js';
import type { LoggedCall, LoggedSession } from '../digest.js';
import type { DigestWriter } from '../digest-writer.js';
import { combineIds } from '../ids.js';
import { UNKNOWN } from '../model-call.js';
import { ReplyIds } from './reply-ids.js';

/** The steps of a call that are billed, and that the API lists only in `usage.iterations`. */
const EXTRA_ITERATIONS: readonly unknown[] = ['compaction', 'advisor_message'];

/** Reads the model calls and the stored cost in Claude Code's transcripts. */
export class TranscriptUsageReader {
  readonly #digest: DigestWriter;
  readonly replyIds = new ReplyIds();

  constructor(digest: DigestWriter) {
    this.#digest = digest;
  }

  /** Takes any entry of a transcript. */
  read(entry: JsonObject, sessionId: string | null, time: number | null): void {
    const { type } = entry;
    const session = this.#digest.session('claude', sessionId, 'stored');
    session.project ??= asString(entry.cwd);
    // A fork begins with an entry of its own, or else marks its copies.
    if (session.openedAt === Infinity && time !== null && !entry.forkedFrom) session.openedAt = time;
    if (type === 'assistant') this.#readReply(entry, session, time);
    else if (type === 'user') this.replyIds.addUserEntry(entry);
    else if (type === 'cost-state') this.#readCost(entry, session.id);
    else if (type === 'worktree-state') session.mainFolder ??= asString(asObject(entry.worktreeSession).originalCwd);
    // The call that wrote the summary has no entry.
    else if (type === 'system' && entry.subtype === 'compact_boundary') session.isLowerBound = true;
  }

  #readReply(entry: JsonObject, session: LoggedSession, time: number | null): void {
    const { message } = entry;
    // No model wrote what the CLI says in its place, or what a host put into a new conversation.
    if (!isObject(message) || message.model === '<synthetic>' || isSeeded(message)) return;
    const usage = asObject(message.usage);
    const tokens = readCallTokens(usage) as CallTokens;
    const subagentId =
      asString(entry.agentId ?? entry.agent_id) ??
      (entry.isSidechain === true || entry.parent_tool_use_id ? UNKNOWN : null);
    const label = this.#digest.label(session, asString(message.model), { subagentId, tier: readCallTier(usage) });
    // Some gateways report zeros, and some programs write Claude Code's shape with counts of their own.
    const isFinal =
      typeof message.stop_reason === 'string' && hasTokens(tokens) && hasReadableCounts(usage, API_COUNTS);
    const call = { id: this.replyIds.idOf(entry, message, tokens, time), label, time, isFinal, tokens, costUsd: null };
    this.#digest.addCall(call);
    if (usage.iterations !== undefined) this.#readIterations(call, usage.iterations);
  }

  #readIterations({ id, label, time }: LoggedCall, iterations: unknown): void {
    const extras = asObjects(iterations).filter(({ type }) => EXTRA_ITERATIONS.includes(type));
    for (const [index, extra] of extras.entries()) {
      const { session, subagentId } = label;
      this.#digest.addCall({
        id: id && combineIds(id, index),
        label: typeof extra.model === 'string' ? this.#digest.label(session, extra.model, { subagentId }) : label,
        time,
        isFinal: hasReadableCounts(extra, API_COUNTS),
        tokens: readCallTokens(extra) ?? NO_USAGE,
      });
    }
  }

  #readCost(raw: JsonObject, sessionId: string): void {
    const costUsd = readAmount(raw.totalCostUSD);
    if (costUsd === null) return;
    const tokens = countTokens(readModelUsage(raw.modelUsage).values());
    this.#digest.costStates.push({ sessionId, costUsd, tokens, origin: readAmount(raw.startTime) ?? sessionId });
  }
}
