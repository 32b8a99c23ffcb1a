import type { AbstractEvent } from '../../events/abstract-event.js';
import { AssistantEvent } from '../../events/assistant-event.js';
import { API_COUNTS, readCallTier, readCallTokens } from '../../events/claude/call-tokens.js';
import { ResultEvent } from '../../events/result-event.js';
import { asObject, asString, isObject, type JsonObject } from '../../json.js';
import { type CountNames, countTokens, hasReadableCounts, readModelUsage } from '../../usage.js';
import type { LoggedSession, ResultStep, StreamStep } from '../digest.js';
import type { DigestWriter } from '../digest-writer.js';
import { hashId } from '../ids.js';
import { UNKNOWN } from '../model-call.js';

type StepBase = Pick<StreamStep, 'id' | 'session' | 'time'>;

const TOTAL_COUNTS: CountNames = {
  required: ['inputTokens', 'outputTokens'],
  optional: ['cacheReadInputTokens', 'cacheCreationInputTokens'],
};

/** Whether an entry comes from the CLI's output rather than from a transcript. */
export function isFromStream(event: AbstractEvent): boolean {
  const { sessionId, session_id, parent_tool_use_id, type } = event.raw;
  if (event instanceof ResultEvent || type === 'stream_event') return true;
  return sessionId === undefined && (session_id !== undefined || parent_tool_use_id !== undefined);
}

/** Reads what Claude Code's stream says about spending. Its assistant entries have only opening figures. */
export class StreamUsageReader {
  readonly #digest: DigestWriter;
  /** Few entries have a time, so each takes its session's latest. */
  readonly #times = new Map<LoggedSession, number>();
  /** The message that each agent of each session is streaming. */
  readonly #started = new Map<string, JsonObject>();

  constructor(digest: DigestWriter) {
    this.#digest = digest;
  }

  /** Takes any entry of a stream. */
  read(event: AbstractEvent, time: number | null): void {
    const steps = this.#digest.streamSteps;
    const session = this.#digest.session('claude', event.sessionId, 'output');
    session.project ??= asString(event.raw.cwd);
    if (time !== null) this.#times.set(session, time);
    const base = { id: hashId(event.uuid), session, time: this.#times.get(session) ?? null };
    if (event instanceof ResultEvent) {
      steps.push({ ...base, ...readResult(event) });
      session.isLowerBound ||= !hasReadableTotals(event.raw);
      if (!['completed', 'interrupted'].includes(event.endReason)) this.#digest.failedTurnIds.push(base.id);
    } else if (event instanceof AssistantEvent && event.model !== '<synthetic>') {
      steps.push({ ...base, type: 'activity', model: event.model, isFromSubagent: event.isFromSubagent });
    } else if (event.type === 'stream_event') {
      this.#readPartial(asObject(event.raw.event), `${session.id} ${event.parentToolUseId}`, base);
    }
  }

  #readPartial(partial: JsonObject, agent: string, base: StepBase): void {
    const steps = this.#digest.streamSteps;
    if (partial.type === 'message_start') this.#started.set(agent, asObject(partial.message));
    if (partial.type === 'message_delta') {
      const { usage, model } = asObject(this.#started.get(agent));
      const counts = Object.entries(asObject(partial.usage)).filter(([, count]) => count !== null);
      const whole = { ...asObject(usage), ...Object.fromEntries(counts) };
      const [tokens, tier] = [readCallTokens(whole), readCallTier(whole)];
      if (tokens !== null) steps.push({ ...base, type: 'message', model: asString(model) ?? UNKNOWN, tokens, tier });
    }
    // Any partial shows that a turn is open, and one step is enough to say so.
    const last = steps.at(-1);
    if (last?.session === base.session && last.type !== 'result') return;
    steps.push({ ...base, type: 'activity', model: null, isFromSubagent: false });
  }
}

function readResult({ raw, usage, costUsd }: ResultEvent): ResultStep {
  const byModel = readModelUsage(raw.modelUsage);
  const since = raw.model_usage_since_last_result;
  const added = isObject(since) ? countTokens(readModelUsage(since).values()) : null;
  const tokensBefore = added === null ? null : countTokens(byModel.values()) - added;
  const turn = usage && { ...readCallTokens(raw.usage), ...usage };
  return { type: 'result', byModel, costUsd, turn, tier: readCallTier(raw.usage), tokensBefore };
}

/** The running totals count, or the turn's own tokens in a result that has none. */
function hasReadableTotals({ modelUsage, usage }: JsonObject): boolean {
  const totals = Object.values(asObject(modelUsage));
  if (totals.length === 0)
    return Object.keys(asObject(usage)).length === 0 || hasReadableCounts(asObject(usage), API_COUNTS);
  return totals.every((total) => hasReadableCounts(asObject(total), TOTAL_COUNTS));
}
