import { type Command, InvalidArgumentError, Option } from 'commander';
import { adapterOption } from '../agents/choice.js';
import { AGENTS } from '../agents/names.js';
import type { Screen } from '../terminal/screen.js';
import type { ListOptions } from './list.js';
import type { ShowOptions } from './show/show.js';
import { parseLimit } from './usage/period.js';
import { GROUPINGS } from './usage/rows.js';
import type { StatusOptions } from './usage/status.js';
import type { UsageOptions } from './usage/usage.js';

const SHOW_FORMATS: readonly ShowOptions['format'][] = ['text', 'markdown', 'html'];

const ADAPTER_HELP = "read the logs of this adapter's agent: a file, a folder or a package";

const USAGE_EXAMPLES = `
Examples:
  activecli log usage --by month --breakdown
  activecli log usage --project . --since 2026-01-01
  activecli log usage --since 2026-01-01 --html > usage.html
  activecli log usage ci-logs/ --json
  claude -p "Fix it" --output-format json | activecli log usage -`;

/** Adds the `log` commands. Each is loaded only when it runs, since a shell's prompt may wait for `log status`. */
export function addLogCommands(program: Command, screen: Screen): void {
  const log = program
    .command('log')
    .description('read the logs of Claude Code, Codex, Gemini CLI, opencode and Copilot CLI');
  log
    .command('show')
    .description('print or export a conversation')
    .argument('<log>', "a file, the start of a stored conversation's id, or - for standard input")
    .addOption(new Option('--format <name>', 'what to print').choices(SHOW_FORMATS).default('text'))
    .addOption(adapterOption(ADAPTER_HELP))
    .option('-f, --follow', 'keep printing as the file grows')
    .option('--full', 'include thinking, generated notes, and whole tool inputs and results')
    .action(async (source: string, options: ShowOptions) =>
      (await import('./show/show.js')).show(source, options, screen),
    );
  withTotalOptions(log.command('usage'))
    .description('total the tokens, and estimate their cost')
    .argument('[logs...]', 'files, folders, conversation ids, or - (default: every stored conversation)')
    .addOption(new Option('--by <key>', 'what each row totals').choices(GROUPINGS).default('day'))
    .option('--breakdown', 'split each row by model')
    .option('--since <day>', 'the first day to count, such as 2026-01-31', parseLimit)
    .option('--until <day>', 'the last day to count', parseLimit)
    .option('--update-prices', 'first fetch the newest table of prices, and keep it')
    .option('--json', 'print the whole summary as JSON')
    .addOption(new Option('--csv', 'print the rows as CSV').conflicts('json'))
    .addOption(new Option('--html', 'print a page with charts by day and model').conflicts(['json', 'csv']))
    .addHelpText('after', USAGE_EXAMPLES)
    .action(async (sources: string[], options: UsageOptions) =>
      (await import('./usage/usage.js')).usage(sources, options, screen),
    );
  withTotalOptions(log.command('status'))
    .description("print one line with today's cost and the five-hour block's, for a prompt or a status bar")
    .option('--json', 'print the figures as JSON')
    .action(async (options: StatusOptions) => (await import('./usage/status.js')).status(options, screen));
  withListOptions(log.command('list'))
    .description('list the stored conversations, latest first')
    .action(async (options: ListOptions) => (await import('./list.js')).list(options, screen));
  withListOptions(log.command('search'))
    .description('find the stored conversations that hold some text')
    .argument('<text...>', 'the words to find, in this order')
    .action(async (words: string[], options: ListOptions) =>
      (await import('./search.js')).search(words.join(' '), options, screen),
    );
}

function withTotalOptions(command: Command): Command {
  return withStoredOptions(command)
    .option('--project <folder>', "only this project: its folder, or that folder's last name (repeatable)", addProject)
    .option('--time-zone <name>', 'where days begin, such as UTC or Asia/Seoul (default: local time)', parseTimeZone)
    .option('--prices <file>', 'JSON with rates that come before the built-in ones');
}

function withListOptions(command: Command): Command {
  return withStoredOptions(command)
    .option('--cwd <folder>', 'only those that began in this folder')
    .option('--json', 'print an array, with whole prompts and paths');
}

function withStoredOptions(command: Command): Command {
  const agent = new Option('--agent <name>', 'whose stored conversations to read (default: all)').choices([
    ...AGENTS,
    'all',
  ]);
  return command
    .addOption(agent)
    .addOption(adapterOption(ADAPTER_HELP))
    .option('--no-cache', 'read every file afresh, and write no cache');
}

function addProject(project: string, earlier: readonly string[] = []): string[] {
  if (project.trim() === '') throw new InvalidArgumentError('Give a folder, or its last name.');
  return [...earlier, project];
}

function parseTimeZone(timeZone: string): string {
  try {
    return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  } catch {
    throw new InvalidArgumentError('Use an IANA name, such as UTC or Asia/Seoul.');
  }
}
