import type { Screen } from '../../terminal/screen.js';
import { BlockCounter, type CurrentBlock } from './blocks.js';
import { clockIn } from './period.js';
import { formatShortCount } from './report.js';
import { addTo, noSums, type Sums, tokensOf } from './sums.js';
import { type TotalOptions, totalLogs } from './totals.js';

export interface StatusOptions extends TotalOptions {
  readonly json?: boolean;
}

/** Whether tokens of its time are missing from the logs. */
type WithBound<Figures> = Figures & { readonly isLowerBound: boolean };

/** `activecli log status`. It leaves standard input unread, and says nothing of lines, since the last may be half written. */
export async function status(options: StatusOptions, screen: Screen): Promise<void> {
  const now = Date.now();
  const dayOf = dayFinder(options.timeZone);
  const [sums, blocks, today] = [noSums(), new BlockCounter(now), dayOf(now)];
  let lastGap = -Infinity;
  await totalLogs(
    [],
    options,
    {
      onModelCall: (call, { costUsd, day }): void => {
        if (day === today) addTo(sums, call.usage, costUsd);
        blocks.add(call, costUsd);
      },
      onGap: (time): void => {
        lastGap = Math.max(lastGap, Math.min(time?.getTime() ?? now, now));
      },
    },
    screen,
  );
  const current = blocks.current();
  const figures = {
    today: { day: today, ...sums, isLowerBound: lastGap > -Infinity && dayOf(lastGap) === today },
    currentBlock: current && { ...current, isLowerBound: lastGap >= current.startsAt.getTime() },
  };
  if (options.json) screen.out.line(JSON.stringify(figures));
  else screen.out.line(`Today ${formatSpending(figures.today)} | ${formatBlock(figures.currentBlock, now)}`);
}

function dayFinder(timeZone: string | undefined): (time: number) => string {
  const clock = clockIn(timeZone);
  return (time) => clock(time).slice(0, 10);
}

function formatBlock(block: WithBound<CurrentBlock> | null, now: number): string {
  if (block === null) return 'no block under way';
  const minutes = Math.ceil((block.endsAt.getTime() - now) / 60_000);
  const rate = block.costPerHourUsd === null ? '' : `${formatCents(block.costPerHourUsd, block)}/h, `;
  return `block ${formatSpending(block)} (${rate}${Math.floor(minutes / 60)}h ${minutes % 60}m left)`;
}

/** Tokens stand in for a cost that is not known, which must not pass for $0. */
function formatSpending(sums: WithBound<Sums>): string {
  const { estimatedCostUsd, isEstimatePartial, usage, isLowerBound } = sums;
  if (estimatedCostUsd !== null || !isEstimatePartial) return formatCents(estimatedCostUsd ?? 0, sums);
  return `${formatShortCount(tokensOf(usage))}${isLowerBound ? '+' : ''} tokens, no price`;
}

function formatCents(usd: number, { isEstimatePartial, isLowerBound }: WithBound<Sums>): string {
  return `$${usd.toFixed(usd > 0 && usd < 0.01 ? 4 : 2)}${isEstimatePartial || isLowerBound ? '+' : ''}`;
}
