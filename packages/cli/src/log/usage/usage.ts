import type { SummarizeOptions } from '@activecli/events';
import { messageOf } from '@activecli/events/wire';
import { priceNameOf } from '@activecli/interop/prices';
import { fetchTable } from '../../prices/fetched-table.js';
import type { Screen } from '../../terminal/screen.js';
import { formatCount } from '../../terminal/text.js';
import { warnOfSkipped } from '../sources.js';
import { BlockCounter } from './blocks.js';
import { toCsv } from './csv.js';
import { toPage } from './page.js';
import { type Limit, periodOf } from './period.js';
import { partialCostNote, type Report } from './report.js';
import { type Grouping, keyOf, RowSums, rowsOf } from './rows.js';
import { printTable } from './table.js';
import { type TotalOptions, totalLogs } from './totals.js';

export interface UsageOptions extends TotalOptions {
  readonly by: Grouping;
  readonly breakdown?: boolean;
  readonly since?: Limit;
  readonly until?: Limit;
  readonly updatePrices?: boolean;
  readonly json?: boolean;
  readonly csv?: boolean;
  readonly html?: boolean;
}

/** `activecli log usage`. */
export async function usage(sources: readonly string[], options: UsageOptions, screen: Screen): Promise<void> {
  const { by, timeZone, breakdown = false } = options;
  const period = periodOf(options.since, options.until, timeZone);
  if (options.updatePrices) await updatePrices(screen);
  const [sums, days, blocks] = [new RowSums(), new RowSums(), new BlockCounter(Date.now())];
  const unpriced = new Set<string>();
  const onModelCall: SummarizeOptions['onModelCall'] = (call, { costUsd, day }) => {
    sums.add(keyOf(by, call, day), call.model, call.usage, costUsd);
    blocks.add(call, costUsd);
    if (costUsd === null) unpriced.add(priceNameOf(call));
    if (options.html) days.add(day, call.model, call.usage, costUsd);
  };
  const summary = await totalLogs(
    sources,
    options,
    { ...period, onModelCall, onSkipped: warnOfSkipped(screen.err) },
    screen,
  );
  const [rows, currentBlock] = [rowsOf(by, sums, timeZone), blocks.current()];
  const report = {
    summary,
    by,
    breakdown: breakdown && by !== 'model',
    rows,
    currentBlock,
    timeZone,
    unpriced: [...unpriced],
  };
  const hasResult = warnOfGaps(report, options, screen);
  if (options.json) screen.out.line(JSON.stringify({ ...summary, by, rows, currentBlock }, null, 2));
  else if (!hasResult) return;
  else if (options.csv) screen.out.line(toCsv(report));
  else if (options.html) screen.out.line(toPage(report, days.rows));
  else printTable(report, screen.out);
}

/** A failure still leaves the totals worth printing. */
async function updatePrices(screen: Screen): Promise<void> {
  screen.setStatus('Fetching prices');
  try {
    screen.err.line(`Fetched the prices of ${formatCount((await fetchTable()).models, 'model')}.`);
  } catch (error) {
    screen.fail(messageOf(error));
  }
}

/** Says what the figures leave out. Gives false, and fails the command, if what it would print is of no use. */
function warnOfGaps({ summary, rows, unpriced }: Report, options: UsageOptions, screen: Screen): boolean {
  const { unknownLogs = [] } = summary;
  for (const name of unknownLogs) screen.warn(`${name}: its format is not known, so it is left out.`);
  // CSV has no place for notes.
  if (options.csv && unpriced.length > 0) screen.warn(partialCostNote(unpriced));
  if (options.csv && summary.isLowerBound) screen.warn('the tokens are a lower bound.');
  if (rows.length > 0) return true;
  const where = `${options.project ? ' for that project' : ''}${options.since || options.until ? ' in that period' : ''}`;
  if (unknownLogs.length === 0 && !options.html) {
    screen.warn(`no token counts were found${where}.`);
    return true;
  }
  const known =
    ' Logs of Claude Code, Codex, Gemini CLI, opencode and Copilot CLI are understood. For another agent, give --adapter.';
  screen.fail(`no token counts were found${where}.${unknownLogs.length > 0 ? known : ''}`);
  return false;
}
