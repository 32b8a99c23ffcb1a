import { toRolloutEntry } from '../formats/codex/early-rollout.js';
import { parentThreadOf, type RolloutCall, RolloutThreads } from '../formats/codex/rollout-threads.js';
import { SCRIPT_TOOL } from '../formats/codex/rollout-tools.js';
import { readSeededItem } from '../formats/codex/seeded-items.js';
import { LOGGED_COUNTS, readTokenCounts } from '../formats/codex/token-counts.js';
import { asObject, asString, type JsonObject } from '../json.js';
import { hasReadableCounts, hasTokens, readAmount } from '../usage.js';
import type { LoggedSession } from './digest.js';
import type { DigestWriter, UsageReader } from './digest-writer.js';
import { hashId } from './ids.js';

const CALL_TYPES: readonly unknown[] = ['function_call', 'custom_tool_call'];
const REPLY_TYPES: readonly unknown[] = [...CALL_TYPES, 'local_shell_call', 'reasoning', 'agent_message'];
const TURN_STARTS: readonly unknown[] = ['task_started', 'user_message'];

/** Reads the model calls in Codex's rollouts. */
export class RolloutUsageReader implements UsageReader {
  readonly #digest: DigestWriter;
  readonly #threads = new RolloutThreads();
  /** The latest reply, while no count has come for it. A provider may report none. */
  #uncounted: { readonly session: LoggedSession; readonly time: number | null } | null = null;
  #hasTurnCount = false;

  constructor(digest: DigestWriter) {
    this.#digest = digest;
  }

  read(given: JsonObject, time: number | null): void {
    const entry = toRolloutEntry(given);
    const call = this.#threads.read(entry);
    const payload = asObject(entry.payload);
    const session = this.#sessionOf(time);
    if (entry.type === 'session_meta' || TURN_STARTS.includes(payload.type)) this.#endTurn(payload.type);
    // Older versions don't count the call that wrote the summary.
    if (entry.type === 'compacted' && !this.#threads.hasRecords) this.#digest.addGap(session, time);
    if (call !== null) this.#addCall(call, session, time);
    const isReply = REPLY_TYPES.includes(payload.type) || payload.role === 'assistant';
    if (!isReply || readSeededItem(entry) !== null) return;
    // Older versions may write a reply after its count, so there only a turn with no count at all shows a gap.
    if (this.#threads.hasRecords || !this.#hasTurnCount) this.#uncounted = { session, time };
    // The decoder leaves out the helper tools, which count. A script counts by the calls that it makes.
    const { type, call_id, name } = payload;
    if (CALL_TYPES.includes(type) && typeof call_id === 'string' && name !== SCRIPT_TOOL)
      this.#digest.addToolCall({ id: hashId(call_id), name: asString(name) ?? '', time });
  }

  end(): void {
    if (this.#uncounted !== null) this.#digest.addGap(this.#uncounted.session, this.#uncounted.time);
    this.#uncounted = null;
  }

  /** Where turns have ids, a prompt may join one. */
  #endTurn(by: unknown): void {
    if (by === 'user_message' && this.#threads.turnId !== null) return;
    this.end();
    this.#hasTurnCount = false;
  }

  #sessionOf(time: number | null): LoggedSession {
    const { meta, cwd } = this.#threads;
    const session = this.#digest.session('codex', parentThreadOf(meta) ?? asString(meta.id), 'stored');
    session.project ??= cwd;
    session.repositoryId ||= hashId(asString(asObject(meta.git).repository_url));
    if (session.openedAt === Infinity && time !== null) session.openedAt = time;
    return session;
  }

  #addCall({ id, model, tier, tokens, isWhole }: RolloutCall, session: LoggedSession, time: number | null): void {
    const { meta } = this.#threads;
    const label = this.#digest.label(session, model, { subagentId: parentThreadOf(meta) && asString(meta.id), tier });
    this.#digest.addCall({ id: hashId(id), label, time, isFinal: isWhole, tokens });
    this.#uncounted = null;
    this.#hasTurnCount = true;
  }
}

/** Reads the tokens in the output of `codex exec --json`, which names no model and no time. */
export class ExecUsageReader implements UsageReader {
  readonly #digest: DigestWriter;
  #threadId: string | null = null;

  constructor(digest: DigestWriter) {
    this.#digest = digest;
  }

  read({ type, thread_id, usage }: JsonObject, time: number | null): void {
    if (type === 'thread.started') this.#threadId = asString(thread_id);
    const session = this.#digest.session('codex', this.#threadId, 'output');
    // A turn that fails or is cut short reports nothing.
    session.isLowerBound = type !== 'turn.completed' && (session.isLowerBound || type !== 'error');
    if (type !== 'turn.completed') return;
    // Each report is the thread's running total, so all are copies of one call, of which the largest counts.
    const label = this.#digest.label(session, null, { isAggregate: true });
    const counts = asObject(usage);
    const tokens = { ...readTokenCounts(counts), reasoningTokens: readAmount(counts.reasoning_output_tokens) ?? 0 };
    const isFinal = hasReadableCounts(counts, LOGGED_COUNTS) && hasTokens(tokens);
    this.#digest.addCall({ id: hashId(`exec ${session.id}`), label, time, isFinal, tokens });
  }
}
