import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Screen } from '../terminal/screen.js';
import { type ListOptions, list } from './list.js';
import { type ShowOptions, show } from './show.js';
import { type UsageOptions, usage } from './usage.js';

const USAGE_EXAMPLES = `
Examples:
  activecli log usage --by model
  activecli log usage ci-logs/ --json
  claude -p "Fix it" --output-format json | activecli log usage -`;

/** Adds `log show`, `log usage` and `log list`. */
export function addLogCommands(program: Command, screen: Screen): void {
  const log = program.command('log').description("read Claude Code's transcripts and captured output");
  log
    .command('show')
    .description('print a conversation')
    .argument('<log>', "a file, the start of a stored conversation's id, or - for standard input")
    .option('-f, --follow', 'keep printing as the file grows')
    .option('--full', 'include thinking, generated notes, and whole tool inputs and results')
    .action((source: string, options: ShowOptions) => show(source, options, screen));
  log
    .command('usage')
    .description('total the tokens')
    .argument('[logs...]', 'files, folders, conversation ids, or - (default: every stored conversation)')
    .addOption(new Option('--by <key>', 'what each row totals').choices(['day', 'model', 'session']).default('day'))
    .option('--time-zone <name>', 'where days begin, such as UTC or Asia/Seoul (default: local time)', parseTimeZone)
    .option('--json', 'print the whole summary as JSON')
    .addHelpText('after', USAGE_EXAMPLES)
    .action((sources: string[], options: UsageOptions) => usage(sources, options, screen));
  log
    .command('list')
    .description('list the conversations in CLAUDE_CONFIG_DIR or ~/.claude, latest first')
    .option('--cwd <folder>', 'only those that began in this folder')
    .option('--json', 'print an array, with whole prompts and paths')
    .action((options: ListOptions) => list(options, screen));
}

function parseTimeZone(timeZone: string): string {
  try {
    return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  } catch {
    throw new InvalidArgumentError('Use an IANA name, such as UTC or Asia/Seoul.');
  }
}
