import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { type LogOptions, type SummarizeOptions, type Summary, summarize } from '@activecli/events';
import { readPrices } from '../../prices/read-prices.js';
import type { Screen } from '../../terminal/screen.js';
import { AdapterLogs } from '../adapter-logs.js';
import { type OpenOptions, openLogs } from './open-logs.js';

/** The options that `log usage` and `log status` share. */
export interface TotalOptions extends OpenOptions {
  readonly adapter?: string;
  readonly project?: readonly string[];
  readonly timeZone?: string;
  readonly prices?: string;
}

/** What a command wants to be told, and of which period. */
type Listening = Pick<SummarizeOptions, 'since' | 'until' | 'onModelCall' | 'onGap'> & Pick<LogOptions, 'onSkipped'>;

/** Totals and prices the logs that the arguments name, or else all that are stored. */
export async function totalLogs(
  sources: readonly string[],
  options: TotalOptions,
  { onSkipped, ...listening }: Listening,
  screen: Screen,
): Promise<Summary> {
  const price = await readPrices(options.prices, screen);
  limitInlining();
  const own = await AdapterLogs.of(options, screen);
  const log = await openLogs(sources, options, own, screen, onSkipped);
  const projects = options.project?.flatMap(spellingsOf);
  const summary = await summarize(log, {
    ...listening,
    timeZone: options.timeZone ?? 'local',
    projects,
    price,
    adapter: own?.decoding,
  });
  screen.setStatus(null);
  return summary;
}

/** Node 20 has only a slow optimizer, and most runs end before deep inlining repays it. This saves up to a tenth of their CPU. */
function limitInlining(): void {
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--max-inlined-bytecode-size-cumulative=150');
}

/** A bare name stays one. A path is also tried as it is, since a log may be of another machine. */
function spellingsOf(project: string): string[] {
  if (!/[\\/]|^\.\.?$/.test(project)) return [project];
  const path = resolve(project);
  return [...(project.startsWith('.') ? [] : [project]), path, existsSync(path) ? realpathSync(path) : path];
}
