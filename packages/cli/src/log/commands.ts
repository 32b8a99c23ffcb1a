import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Screen } from '../terminal/screen.js';
import { type ListOptions, list } from './list.js';
import { search } from './search.js';
import { SHOW_FORMATS, type ShowOptions, show } from './show/show.js';
import { parseLimit } from './usage/period.js';
import { GROUPINGS } from './usage/rows.js';
import type { UsageOptions } from './usage/usage.js';

const USAGE_EXAMPLES = `
Examples:
  activecli log usage --agent all --by month
  activecli log usage --since 2026-01-01 --html > usage.html
  activecli log usage ci-logs/ --json
  claude -p "Fix it" --output-format json | activecli log usage -`;

/** Adds `log show`, `log usage`, `log list` and `log search`. */
export function addLogCommands(program: Command, screen: Screen): void {
  const log = program.command('log').description('read the logs of Claude Code, Codex and Gemini CLI');
  log
    .command('show')
    .description('print or export a conversation')
    .argument('<log>', "a file, the start of a stored conversation's id, or - for standard input")
    .addOption(new Option('--format <name>', 'what to print').choices(SHOW_FORMATS).default('text'))
    .option('-f, --follow', 'keep printing as the file grows')
    .option('--full', 'include thinking, generated notes, and whole tool inputs and results')
    .action((source: string, options: ShowOptions) => show(source, options, screen));
  log
    .command('usage')
    .description('total the tokens, and estimate their cost')
    .argument('[logs...]', 'files, folders, conversation ids, or - (default: every stored conversation)')
    .addOption(agentOption())
    .addOption(new Option('--by <key>', 'what each row totals').choices(GROUPINGS).default('day'))
    .option('--since <day>', 'the first day to count, such as 2026-01-31', parseLimit)
    .option('--until <day>', 'the last day to count', parseLimit)
    .option('--time-zone <name>', 'where days begin, such as UTC or Asia/Seoul (default: local time)', parseTimeZone)
    .option('--prices <file>', 'JSON with rates that come before the built-in ones')
    .option('--json', 'print the whole summary as JSON')
    .addOption(new Option('--csv', 'print the rows as CSV').conflicts('json'))
    .addOption(new Option('--html', 'print a page with charts by day and model').conflicts(['json', 'csv']))
    .option('--no-cache', 'read every file afresh, and write no cache')
    .addHelpText('after', USAGE_EXAMPLES)
    .action(async (sources: string[], options: UsageOptions) => {
      // Loaded here, so that the other commands start without the table of prices.
      const { usage } = await import('./usage/usage.js');
      await usage(sources, options, screen);
    });
  withListOptions(log.command('list'))
    .description('list the stored conversations, latest first')
    .action((options: ListOptions) => list(options, screen));
  withListOptions(log.command('search'))
    .description('find the stored conversations that hold some text')
    .argument('<text...>', 'the words to find, in this order')
    .action((words: string[], options: ListOptions) => search(words.join(' '), options, screen));
}

function withListOptions(command: Command): Command {
  return command
    .addOption(agentOption())
    .option('--cwd <folder>', 'only those that began in this folder')
    .option('--json', 'print an array, with whole prompts and paths');
}

function agentOption(): Option {
  const description = 'whose stored conversations to read (default: claude)';
  return new Option('--agent <name>', description).choices(['claude', 'codex', 'gemini', 'all']);
}

function parseTimeZone(timeZone: string): string {
  try {
    return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  } catch {
    throw new InvalidArgumentError('Use an IANA name, such as UTC or Asia/Seoul.');
  }
}
