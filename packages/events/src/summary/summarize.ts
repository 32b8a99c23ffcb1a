import { checkOptions, type NoOptions, type OptionRule, type OptionRules, optionRules } from '../check-options.js';
import type { AbstractEvent } from '../events/abstract-event.js';
import { asNumber, asObject } from '../json.js';
import { type Log, LogReader } from '../log/log.js';
import { LogError } from '../log/log-error.js';
import type { SourceReducer } from '../log/source.js';
import { FAST_TIER } from '../tier.js';
import { hasTokens } from '../usage.js';
import type { DecodingAdapter } from './adapter-reducer.js';
import type { Digest, LoggedCall } from './digest.js';
import { factsOf, type LogFacts, spendingsOf } from './join-digests.js';
import type { ModelCall } from './model-call.js';
import { isInProject, type Place, Projects } from './projects.js';
import { ReportedCounter, type ReportedTotals } from './reported.js';
import type { Period } from './spending.js';
import { countTools, type ToolCounts } from './tool-counter.js';
import { type Totals, TotalsCounter } from './totals.js';

/** Events from a log, from a live session or from an array. */
type Events = AsyncIterable<AbstractEvent> | Iterable<AbstractEvent>;

/** What a log holds, in figures. */
export interface Summary extends LogFacts, ToolCounts, Totals, ReportedTotals {
  /** 0 unless the events come straight from `readLog` or `readLogFile`. */
  readonly skippedLines: number;
  /** The names of the logs that are in no known format, if there are any. Their tokens are not counted. */
  readonly unknownLogs?: readonly string[];
  /** For each of a list of files that only a later Node can read, if there are any, a sentence that names both. */
  readonly unreadLogs?: readonly string[];
}

/** How to summarize. */
export interface SummarizeOptions {
  /** Where the days of `usageByDay` begin, as an IANA name such as `Asia/Seoul`, or `local`. UTC by default. */
  readonly timeZone?: string;
  /** Counts only the model calls and tool calls from this time on. */
  readonly since?: Date;
  /** Counts only the model calls and tool calls before this time. */
  readonly until?: Date;
  /** Counts only the conversations of these projects: each a folder, with all below it, or a folder's last name. */
  readonly projects?: readonly string[];
  /** What a call costs in US dollars, or `null` if that is not known. With it, the summary has `estimatedCostUsd`. */
  readonly price?: (call: ModelCall) => number | null | undefined;
  /** Reads every log with this adapter's decoder, for an agent that is not built in. No cache is used then. */
  readonly adapter?: DecodingAdapter | undefined;
  /** Gets each call that counts, with what `price` gave and its key in `usageByDay`, once the whole log is read. */
  readonly onModelCall?: (call: ModelCall, counted: { readonly costUsd: number | null; readonly day: string }) => void;
  /** Gets the time of each thing that makes the total a lower bound, or `null` where that is not known. */
  readonly onGap?: (time: Date | null) => void;
}

const DATE: OptionRule = ['a valid Date', (value) => Number.isFinite((value as Partial<Date> | null)?.getTime?.())];
const RULES: OptionRules<SummarizeOptions> = {
  timeZone: optionRules.text,
  since: DATE,
  until: DATE,
  projects: optionRules.texts,
  price: optionRules.function,
  adapter: ['an adapter with a name and createDecoder', isDecodingAdapter],
  onModelCall: optionRules.function,
  onGap: optionRules.function,
};

/** Counts the events, tool calls, tokens and cost in any agent's logs. */
export async function summarize(events: Events, options: SummarizeOptions = {}): Promise<Summary> {
  checkOptions('summarize', options, RULES);
  const totals = new TotalsCounter(options.timeZone);
  const digests: Digest[] = [];
  const unknownLogs: string[] = [];
  for await (const [name, digest] of digestsOf(events, options.adapter)) {
    digests.push(digest);
    if (digest.isUnknown) unknownLogs.push(name);
  }
  const { skippedLines = 0, hasLostEntries = false } = events as Partial<Log>;
  const unreadLogs = events instanceof LogReader ? events.unreadLogs.map(({ message }) => message) : [];
  const reported = new ReportedCounter(options.onGap);
  if (hasLostEntries || unknownLogs.length > 0) reported.addLoss();
  const [period, projects, wanted] = [periodOf(options), new Projects(digests), options.projects];
  const isWanted = (id: string): boolean => wanted === undefined || isInProject(projects.placeOf(id), wanted);
  for (const [id, spending] of spendingsOf(digests, period)) {
    const place = projects.placeOf(id);
    if (isWanted(id)) {
      reported.add(spending);
      count(spending.calls, place, totals, options);
    } else if (place.project === null && spending.calls.length > 0) {
      reported.addLoss();
    }
  }
  return {
    ...factsOf(digests),
    skippedLines,
    ...countTools(digests, period, isWanted),
    ...totals.totals(options.price !== undefined),
    ...reported.totals(),
    ...(unknownLogs.length > 0 && { unknownLogs }),
    ...(unreadLogs.length > 0 && { unreadLogs }),
  };
}

/**
 * Each model call in the logs once, earliest first, to group or price as you like.
 * Throws a `LogError` for a log that is left out, since a list has no other way to say that it is incomplete.
 */
export async function readModelCalls(events: Events, options: NoOptions = {}): Promise<ModelCall[]> {
  checkOptions('readModelCalls', options, {});
  const calls: ModelCall[] = [];
  const { unknownLogs: [unknown] = [] } = await summarize(events, { onModelCall: (call) => void calls.push(call) });
  if (events instanceof LogReader && events.unreadLogs.length > 0) throw events.unreadLogs[0];
  if (unknown === undefined) return calls.sort((a, b) => Number(a.time) - Number(b.time));
  const { unknownFormatProblem } = await import('../formats/formats.js');
  throw new LogError('no_entries', unknown, unknownFormatProblem());
}

async function* digestsOf(
  events: Events,
  adapter?: DecodingAdapter,
): AsyncIterable<readonly [name: string, digest: Digest]> {
  if (events instanceof LogReader) {
    yield* events.reduceEach((name) => createReducer(name, adapter), adapter === undefined);
    return;
  }
  const reducer = await createReducer('input', adapter);
  for await (const event of events) reducer.add(event);
  yield ['input', reducer.end()];
}

/** Loaded here, so that neither a host which totals no log nor a run that the cache answers loads any decoder. */
async function createReducer(source: string, adapter?: DecodingAdapter): Promise<SourceReducer<Digest>> {
  const { AdapterReducer, DigestReducer } = await import('./digest-reducer.js');
  return adapter === undefined ? new DigestReducer() : new AdapterReducer(adapter, source);
}

function isDecodingAdapter(value: unknown): boolean {
  const { name, createDecoder } = asObject(value);
  return typeof name === 'string' && typeof createDecoder === 'function';
}

function periodOf({ since, until }: SummarizeOptions): Period | null {
  if (since === undefined && until === undefined) return null;
  return { since: since?.getTime() ?? -Infinity, until: until?.getTime() ?? Infinity };
}

function count(
  calls: readonly LoggedCall[],
  place: Place,
  totals: TotalsCounter,
  { price, onModelCall }: SummarizeOptions,
): void {
  for (const logged of calls) {
    if (!hasTokens(logged.tokens)) continue;
    const call = describe(logged, place);
    const costUsd = asNumber(price?.(call));
    const day = totals.add(call, costUsd);
    onModelCall?.(call, { costUsd, day });
  }
}

/** A call in its public form. No spread is used, since this runs for every call. */
function describe({ label, time, tokens }: LoggedCall, { project, repository }: Place): ModelCall {
  const { inputTokens, outputTokens, cacheReadTokens, cacheCreationTokens } = tokens;
  const call: { -readonly [Field in keyof ModelCall]: ModelCall[Field] } = {
    time: time === null ? null : new Date(time),
    agent: label.session.agent,
    model: label.model,
    sessionId: label.session.id,
    project,
    subagentId: label.subagentId,
    usage: { inputTokens, outputTokens, cacheReadTokens, cacheCreationTokens },
    cacheCreation1hTokens: tokens.cacheCreation1hTokens ?? 0,
    reasoningTokens: tokens.reasoningTokens ?? 0,
    webSearches: tokens.webSearches ?? 0,
    isFast: label.tier === FAST_TIER,
    isAggregate: label.isAggregate,
  };
  if (repository !== undefined) call.repository = repository;
  if (label.tier !== null && !call.isFast) call.serviceTier = label.tier;
  return call;
}
