import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { type Log, type LogError, readLog, type Summary, summarize, type Usage } from '@activecli/events';
import { listSessions, readLogFile } from '@activecli/events/node';
import { EXIT, UsageError } from '../exit.js';
import type { Output, Screen } from '../terminal/screen.js';
import { alignColumns, formatCost, formatCount } from '../terminal/text.js';
import { filesOf, filesOfSession, STANDARD_INPUT, warnOfSkipped } from './sources.js';

export interface UsageOptions {
  readonly by: 'day' | 'model' | 'session';
  readonly timeZone?: string;
  readonly json?: boolean;
}

const BREAKDOWNS = { day: 'usageByDay', model: 'usageByModel', session: 'usageBySession' } as const;

/** `activecli log usage`. */
export async function usage(sources: readonly string[], options: UsageOptions, screen: Screen): Promise<void> {
  const timeZone = options.timeZone ?? new Intl.DateTimeFormat().resolvedOptions().timeZone;
  const summary = await summarize(await open(sources, screen), { timeZone });
  screen.setStatus(null);
  if (sum(summary.usage) === 0) {
    screen.err.line("warning: no token counts were found. Only Claude Code's logs are understood.", 'yellow');
  }
  if (options.json) screen.out.line(JSON.stringify(summary, null, 2));
  else printTable(summary, options.by, screen.out);
}

async function open(sources: readonly string[], screen: Screen): Promise<Log> {
  const onSkipped = warnOfSkipped(screen.err);
  if (sources.includes(STANDARD_INPUT)) {
    if (sources.length > 1) throw new UsageError('- reads standard input, and goes with no other log.');
    return readLog(process.stdin, { onSkipped, name: 'standard input' });
  }
  screen.setStatus('Finding logs');
  const files = await findFiles(sources);
  let totalBytes = 0;
  for (const file of files) totalBytes += (await stat(file).catch(() => null))?.size ?? 0;
  const onProgress = (bytesRead: number): void => {
    const [done, total] = [bytesRead, Math.max(bytesRead, totalBytes)].map((bytes) => Math.round(bytes / 1e6));
    screen.setStatus(`Reading ${formatCount(files.length, 'file')}: ${done} of ${total} MB`);
  };
  const onError = (error: LogError): void => {
    screen.err.line(`error: ${error.message}`, 'red');
    process.exitCode = EXIT.failed;
  };
  return readLogFile(files, { onSkipped, onProgress, onError: files.length > 1 ? onError : undefined });
}

async function findFiles(sources: readonly string[]): Promise<string[]> {
  // Oldest first, so that what a resume repeats is counted for the conversation that spent it.
  if (sources.length === 0) return (await listSessions()).reverse().flatMap(filesOfSession);
  const files = (await Promise.all(sources.map(filesOf))).flat();
  return [...new Map(files.map((file) => [resolve(file), file])).values()];
}

function printTable(summary: Summary, by: UsageOptions['by'], output: Output): void {
  const entries = Object.entries(summary[BREAKDOWNS[by]]);
  entries.sort(([a, first], [b, second]) => (by === 'day' ? a.localeCompare(b) : sum(second) - sum(first)));
  const rows = [...entries, ['total', summary.usage] as const].map(([key, tokens]) => [
    key,
    ...[...countsOf(tokens), sum(tokens)].map((count) => formatCount(count)),
  ]);
  const lines = alignColumns([[by, 'input', 'output', 'cache read', 'cache write', 'all'], ...rows], 1);
  for (const [index, line] of lines.entries()) {
    output.line(line, index === 0 || index === lines.length - 1 ? 'bold' : undefined);
  }
  output.line();
  for (const note of notesOn(summary)) output.line(note);
}

function notesOn(summary: Summary): string[] {
  const { toolCalls, toolFailures, toolDenials, costUsd, isCostLowerBound, isLowerBound, skippedLines } = summary;
  const cost = costUsd === null ? 'none' : `${isCostLowerBound ? 'at least ' : ''}${formatCost(costUsd)}`;
  return [
    `Tool calls: ${formatCount(toolCalls)} (${formatCount(toolFailures)} failed, ${formatCount(toolDenials)} denied)`,
    `Cost reported by the CLI: ${cost}`,
    ...(skippedLines > 0 ? [`Lines with a warning: ${formatCount(skippedLines)}`] : []),
    ...(isLowerBound ? ['The tokens are a lower bound: some final counts are not in the logs.'] : []),
  ];
}

function countsOf(tokens: Usage): number[] {
  return [tokens.inputTokens, tokens.outputTokens, tokens.cacheReadTokens, tokens.cacheCreationTokens];
}

function sum(tokens: Usage): number {
  return countsOf(tokens).reduce((a, b) => a + b);
}
