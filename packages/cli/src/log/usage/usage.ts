import { type SummarizeOptions, summarize } from '@activecli/events';
import { priceNameOf } from '@activecli/interop/prices';
import { readPrices } from '../../price-file.js';
import type { Screen } from '../../terminal/screen.js';
import { toCsv } from './csv.js';
import { type OpenOptions, openLogs } from './open-logs.js';
import { toPage } from './page.js';
import { type Limit, periodOf } from './period.js';
import { partialCostNote, type Report } from './report.js';
import { type Grouping, keyOf, RowSums, rowsOf } from './rows.js';
import { printTable } from './table.js';

export interface UsageOptions extends OpenOptions {
  readonly by: Grouping;
  readonly since?: Limit;
  readonly until?: Limit;
  readonly timeZone?: string;
  readonly prices?: string;
  readonly json?: boolean;
  readonly csv?: boolean;
  readonly html?: boolean;
}

/** `activecli log usage`. */
export async function usage(sources: readonly string[], options: UsageOptions, screen: Screen): Promise<void> {
  const { by, timeZone } = options;
  const period = periodOf(options.since, options.until, timeZone);
  const price = await readPrices(options.prices);
  const sums = new RowSums();
  const daysByModel = new Map<string, RowSums>();
  const unpriced = new Set<string>();
  const onModelCall: SummarizeOptions['onModelCall'] = (call, { costUsd, day }) => {
    sums.add(keyOf(by, call, day), call.usage, costUsd);
    if (costUsd === null) unpriced.add(priceNameOf(call));
    if (!options.html) return;
    const days = daysByModel.get(call.model) ?? new RowSums();
    daysByModel.set(call.model, days);
    days.add(day, call.usage, costUsd);
  };
  const log = await openLogs(sources, options, screen);
  const summary = await summarize(log, {
    ...period,
    timeZone: timeZone ?? 'local',
    price,
    onModelCall,
  });
  screen.setStatus(null);
  const report = { summary, by, rows: rowsOf(by, sums, timeZone), unpriced: [...unpriced] };
  const hasResult = warnOfGaps(report, options, screen);
  if (options.json) screen.out.line(JSON.stringify({ ...summary, by, rows: report.rows }, null, 2));
  else if (!hasResult) return;
  else if (options.csv) screen.out.line(toCsv(report));
  else if (options.html) screen.out.line(toPage(report, daysByModel));
  else printTable(report, screen.out);
}

/** Says what the figures leave out. Gives false, and fails the command, if logs of no known format left none. */
function warnOfGaps({ summary, rows, unpriced }: Report, options: UsageOptions, screen: Screen): boolean {
  const warn = (text: string): void => screen.err.line(`warning: ${text}`, 'yellow');
  const { unknownLogs = [] } = summary;
  for (const name of unknownLogs) warn(`${name}: its format is not known, so it is left out.`);
  // CSV has no place for notes.
  if (options.csv && unpriced.length > 0) warn(partialCostNote(unpriced));
  if (options.csv && summary.isLowerBound) warn('the tokens are a lower bound.');
  if (rows.length > 0) return true;
  if (unknownLogs.length === 0) {
    warn(`no token counts were found${options.since || options.until ? ' in that period' : ''}.`);
    return true;
  }
  screen.fail('no token counts were found. Logs of Claude Code, Codex and Gemini CLI are understood.');
  return false;
}
