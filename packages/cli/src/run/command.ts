import { mergePolicy, type PermissionPolicy, WIDGET_MODES } from '@activecli/widget-policy';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { adapterOption, agentOption, splitAtDashes } from '../agents/choice.js';
import type { Screen } from '../terminal/screen.js';
import type { RunOptions } from './options.js';

const MODES: readonly string[] = ['plan', 'ask-before-edit', 'auto-edit', 'auto', 'bypass'];

const NOTES = `
The reply goes to standard output, and all else to standard error. Permission is
asked at the terminal. With no terminal it is denied, unless --allow,
--widget-mode or --policy decides. Ctrl-C interrupts the turn, and a second one
quits.

A rule of --allow or --deny is the first words of a command, or one of
read:<glob>, edit:<glob>, fetch:<host> and tool:<name>. Both can be repeated.

Examples:
  activecli run "Fix the failing test"
  activecli run --mode plan < task.md
  git diff | activecli run "Review this"
  activecli run --allow "npm test" --deny "read:**/*.pem" "Fix the build"
  activecli run --agent codex --from 7f1e --max-budget 2 "Go on"
  activecli run --adapter ./my-adapter.js "Fix the build"
  activecli run --agent acp --executable my-agent "Fix the build" -- --acp
  activecli run --policy bash=auto,webFetch=deny --json "Update the lockfile"`;

/** Adds `run`. */
export function addRunCommand(program: Command, screen: Screen): void {
  const mode = new Option('--mode <mode>', 'what the agent may do without asking').choices(MODES).argParser(parseMode);
  program
    .command('run')
    .description('send one prompt to an agent, and stream the reply')
    .usage('[options] [prompt] [-]')
    .argument('[prompt...]', 'what to do; piped text is sent after it, and - waits for that however long it takes')
    .addOption(agentOption('the agent to run; acp is any ACP agent, with its arguments after --').default('claude'))
    .addOption(adapterOption('run the agent of this adapter: a file, a folder or a package'))
    .option('--asking-mode <id>', 'with --agent acp: its mode that asks before each edit and command')
    .option('--executable <path>', "the agent's program (default: found on PATH)")
    .option('--model <name>', "the model (default: the agent's choice)")
    .option('--cwd <folder>', 'where the agent works (default: here)')
    .option('--add-dir <folder>', 'count this folder as the workspace too', collect)
    .option(
      '--trust-workspace',
      "load the folder's own settings, hooks and MCP servers (default: if you have trusted it in the agent)",
    )
    .option('--no-trust-workspace', 'leave those out, even if you have trusted the folder')
    .addOption(
      new Option('--no-literal', 'let the agent act on each @path and /command in the prompt').conflicts([
        'widgetMode',
        'policy',
      ]),
    )
    .option('--resume <id>', 'continue this conversation')
    .addOption(new Option('--continue', 'continue the latest conversation in the folder').conflicts('resume'))
    .addOption(
      new Option('--from <log>', "go on from any agent's conversation: a file, or the start of an id").conflicts([
        'resume',
        'continue',
      ]),
    )
    .option('--append-system-prompt <text>', "add this to the agent's own instructions", collect)
    .option('--allow <rule>', 'run such tool calls without asking', collect)
    .option('--deny <rule>', 'refuse such tool calls, in every mode', collect)
    .addOption(mode.default('ask-before-edit').conflicts(['widgetMode', 'policy']))
    .addOption(new Option('--widget-mode <mode>', 'never ask, and decide by this mode').choices(WIDGET_MODES))
    .option(
      '--policy <rules>',
      'never ask, and decide by rules: fileEdit, bash, webFetch or mcpTool, each =auto or =deny (unless set, only edits are allowed)',
      parsePolicy,
    )
    .option('--max-turns <count>', 'fail after this many model calls', parseCount)
    .option('--max-budget <dollars>', 'fail once this run has cost more', parseDollars)
    .option('--prices <file>', 'JSON with rates that come before the built-in ones')
    .option('--schema <file>', 'print JSON that fits this JSON Schema, in place of the reply')
    .option('--fail-on-denial', 'exit with 1 if any tool call was denied')
    .addOption(new Option('--updates', 'print updates, one to a line, in place of the reply').conflicts('json'))
    .option('--json', "print the agent's own events, one to a line, in place of the reply")
    .addHelpText('after', NOTES)
    .action(async (_words: string[], options: RunOptions, command: Command) => {
      const { words, agentArgs } = splitAtDashes(command, options);
      // Loaded here, so that the log commands start without the adapters.
      const { run } = await import('./run.js');
      await run(words, { ...options, agentArgs }, screen);
    });
}

function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

/** The library spells its modes with underscores, so those are taken too. */
function parseMode(name: string): string {
  if (MODES.includes(name.replaceAll('_', '-'))) return name;
  throw new InvalidArgumentError(`Allowed choices are ${MODES.join(', ')}.`);
}

function parseCount(text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number above 0.');
}

function parseDollars(text: string): number {
  const dollars = /^\$?(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text.replace('$', '')) : 0;
  if (dollars > 0) return dollars;
  throw new InvalidArgumentError('Give an amount in US dollars above 0, such as 2.50.');
}

function parsePolicy(rules: string, earlier: PermissionPolicy | undefined): PermissionPolicy {
  const entries = rules.split(',').map((rule) => rule.split('=').map((word) => word.trim()));
  if (entries.some((entry) => entry.length !== 2)) throw new InvalidArgumentError('Write rules as bash=auto.');
  try {
    return mergePolicy(earlier, Object.fromEntries(entries));
  } catch (error) {
    throw new InvalidArgumentError((error as Error).message);
  }
}
