import { parentThreadOf, RolloutThreads } from '../formats/codex/rollout-threads.js';
import { readTokenCounts } from '../formats/codex/token-counts.js';
import { asObject, asString, type JsonObject } from '../json.js';
import { type CallTokens, readAmount } from '../usage.js';
import type { DigestWriter, UsageReader } from './digest-writer.js';
import { hashId } from './ids.js';

/** Reads the model calls in Codex's rollouts. */
export class RolloutUsageReader implements UsageReader {
  readonly #digest: DigestWriter;
  readonly #threads = new RolloutThreads();

  constructor(digest: DigestWriter) {
    this.#digest = digest;
  }

  read(entry: JsonObject, time: number | null): void {
    const call = this.#threads.read(entry);
    const { type, call_id, name } = asObject(entry.payload);
    // The decoder shows only the calls that a live session does, and all of them count.
    if ((type === 'function_call' || type === 'custom_tool_call') && typeof call_id === 'string') {
      this.#digest.addToolCall(hashId(call_id), asString(name) ?? '', time);
    }
    if (call === null && entry.type !== 'session_meta' && entry.type !== 'compacted') return;
    const { meta, hasRecords } = this.#threads;
    const parent = parentThreadOf(meta);
    const session = this.#digest.session('codex', parent ?? asString(meta.id), 'stored');
    session.project ??= asString(meta.cwd);
    session.openedAt = Math.min(session.openedAt, time ?? Infinity);
    // Older versions don't count the call that wrote the summary.
    if (entry.type === 'compacted' && !hasRecords) session.isLowerBound = true;
    if (call === null) return;
    const label = this.#digest.label(session, call.model, { subagentId: parent && asString(meta.id) });
    this.#digest.addCall({ id: hashId(call.id), label, time, isFinal: true, tokens: tokensOf(call.counts) });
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
    this.#digest.addCall({ id: hashId(`exec ${session.id}`), label, time, isFinal: true, tokens: tokensOf(usage) });
  }
}

function tokensOf(counts: unknown): CallTokens {
  return { ...readTokenCounts(counts), reasoningTokens: readAmount(asObject(counts).reasoning_output_tokens) ?? 0 };
}
