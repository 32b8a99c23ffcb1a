import { COPILOT_COUNTS, countsIn, readCopilotTokens } from '../formats/copilot/entries.js';
import { asNumber, asObject, asString, type JsonObject } from '../json.js';
import { addUsage, hasReadableCounts, hasTokens, NO_USAGE, readAmount, type Usage } from '../usage.js';
import type { LoggedCall, LoggedSession } from './digest.js';
import type { DigestWriter, UsageReader } from './digest-writer.js';
import { hashId } from './ids.js';

/** What a shutdown said of all the calls so far. */
interface Totals {
  readonly calls: number;
  readonly byModel: ReadonlyMap<string, Usage>;
}

/**
 * Reads the model calls in Copilot CLI's events. Each call has a record, also while its process runs. Older versions have
 * only the totals that a clean exit writes, and what Copilot CLI prints has neither.
 */
export class CopilotUsageReader implements UsageReader {
  readonly #digest: DigestWriter;
  #sessionId: string | null = null;
  #model: string | null = null;
  /** This process's replies, each with its output where that is stored. */
  #replies: LoggedCall[] = [];
  /** The calls that those name. Copilot CLI makes up a reply that names none, to tell of a command that has ended. */
  readonly #callIds = new Set<string>();
  #records = 0;
  #totals: Totals = { calls: 0, byModel: new Map() };

  constructor(digest: DigestWriter) {
    this.#digest = digest;
  }

  read(entry: JsonObject, time: number | null): void {
    const { type } = entry;
    const data = asObject(entry.data);
    if (type === 'session.start' || type === 'session.resume' || type === 'result') this.end();
    if (type === 'session.start') this.#sessionId = asString(data.sessionId);
    const session = this.#digest.session('copilot', this.#sessionId, this.#sessionId === null ? 'output' : 'stored');
    if (entry.agentId === undefined) this.#model = asString(data.newModel ?? data.selectedModel) ?? this.#model;
    const counts = countsIn(entry);
    if (counts !== null) this.#addRecord(entry, counts, session, time);
    else if (type === 'session.compaction_complete' && data.success !== false) this.#digest.addGap(session, time);
    else if (type === 'assistant.message') this.#addReply(entry, data, session, time);
    else if (type === 'session.shutdown') this.#addTotals(entry, session, time);
    else if (type === 'session.start') readStart(asObject(data.context), session, time);
    else if (type === 'result' && session.kind === 'output') this.#digest.nameSession(session, String(entry.sessionId));
  }

  /** Ends a process. A reply that nothing has covered was still paid for. */
  end(): void {
    const last = this.#replies.at(-1);
    if (this.#records === 0) for (const reply of this.#replies) this.#digest.addCall(reply);
    else if (last !== undefined && this.#callIds.size > this.#records)
      this.#digest.addGap(last.label.session, last.time);
    this.#replies = [];
    this.#callIds.clear();
    this.#records = 0;
  }

  #addRecord({ id, type, agentId }: JsonObject, counts: JsonObject, session: LoggedSession, time: number | null): void {
    if (type === 'session.usage_record') this.#records++;
    // A fork's copy keeps the accounting. A gateway may give every call one `usageId`.
    const { sourceSessionId = session.id, sequence, usageId } = asObject(counts.accounting);
    const key = typeof usageId === 'string' ? JSON.stringify([sourceSessionId, sequence, usageId]) : asString(id);
    const label = this.#digest.label(session, asString(counts.model) ?? this.#model, { subagentId: asString(agentId) });
    const tokens = readCopilotTokens(counts);
    const isFinal = hasReadableCounts(counts, COPILOT_COUNTS) && hasTokens(tokens);
    this.#digest.addCall({ id: hashId(key), label, time, isFinal, tokens });
  }

  #addReply({ id, agentId }: JsonObject, data: JsonObject, session: LoggedSession, time: number | null): void {
    const { apiCallId, model, outputTokens } = data;
    if (typeof apiCallId === 'string') this.#callIds.add(apiCallId);
    const label = this.#digest.label(session, asString(model) ?? this.#model, { subagentId: asString(agentId) });
    const tokens = { ...NO_USAGE, outputTokens: readAmount(outputTokens) ?? 0 };
    this.#replies.push({ id: hashId(asString(id)), label, time, isFinal: false, tokens });
  }

  #addTotals({ id, data }: JsonObject, session: LoggedSession, time: number | null): void {
    const metrics = Object.entries(asObject(asObject(data).modelMetrics)).map(([model, figures]) => {
      const { usage, requests } = asObject(figures);
      return { model, counts: asObject(usage), calls: asNumber(asObject(requests).count) ?? 0 };
    });
    if (metrics.length === 0) return;
    const before = this.#totals;
    const byModel = new Map(metrics.map(({ model, counts }) => [model, readCopilotTokens(counts)]));
    this.#totals = { calls: metrics.reduce((sum, { calls }) => sum + calls, 0), byModel };
    if (this.#records > 0) return;
    const earlier = runsOn(before, this.#totals, this.#replies.length) ? before.byModel : new Map<string, Usage>();
    this.#replies = [];
    for (const { model, counts } of metrics) {
      const [whole, counted] = [readCopilotTokens(counts), earlier.get(model)];
      const label = this.#digest.label(session, model, { isAggregate: true });
      const tokens = counted === undefined ? whole : addUsage(whole, counted, -1);
      const isFinal = hasReadableCounts(counts, COPILOT_COUNTS);
      this.#digest.addCall({ id: hashId(`${asString(id)} ${time} ${model}`), label, time, isFinal, tokens });
    }
  }
}

function readStart({ cwd, gitRoot, repository }: JsonObject, session: LoggedSession, time: number | null): void {
  session.openedAt = time ?? Infinity;
  session.project = asString(cwd);
  session.mainFolder = asString(gitRoot);
  session.repositoryId = hashId(asString(repository));
}

/** Whether totals go on from the earlier ones. In some versions they start again with each process. */
function runsOn(before: Totals, after: Totals, replies: number): boolean {
  const hasGrown = [...before.byModel].every(([model, earlier]) =>
    Object.values(addUsage(after.byModel.get(model) ?? NO_USAGE, earlier, -1)).every((count) => count >= 0),
  );
  return hasGrown && Math.abs(after.calls - before.calls - replies) <= Math.abs(after.calls - replies);
}
