import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Screen } from '../terminal/screen.js';

export interface RunOptions {
  readonly agent: 'claude';
  readonly executable?: string;
  readonly model?: string;
  readonly cwd?: string;
  readonly resume?: string;
  readonly mode: string;
  readonly widgetMode?: string;
  readonly policy?: Readonly<Record<string, string>>;
  readonly json?: boolean;
}

const NOTES = `
The reply goes to standard output, and all else to standard error. Permission is
asked at the terminal. With no terminal it is denied, unless --widget-mode or
--policy decides. Ctrl-C interrupts the turn, and a second one quits.

Examples:
  activecli run "Fix the failing test"
  activecli run --mode plan < task.md
  activecli run --policy bash=auto,webFetch=deny --json "Update the lockfile"`;

/** Adds `run`. */
export function addRunCommand(program: Command, screen: Screen): void {
  const mode = new Option('--mode <mode>', 'plan, ask-before-edit, auto-edit, auto or bypass');
  program
    .command('run')
    .description('send one prompt to an agent, and stream the reply')
    .argument('[prompt]', 'what to do (default, or -: standard input)')
    .addOption(new Option('--agent <name>', 'the agent to run').choices(['claude']).default('claude'))
    .option('--executable <path>', "the agent's program (default: found on PATH)")
    .option('--model <name>', "the model (default: the agent's choice)")
    .option('--cwd <folder>', 'where the agent works (default: here)')
    .option('--resume <id>', 'continue this conversation')
    .addOption(mode.default('ask-before-edit').conflicts(['widgetMode', 'policy']))
    .option('--widget-mode <mode>', 'decide without asking: default, acceptEdits, plan, dontAsk or bypassPermissions')
    .option(
      '--policy <rules>',
      'decide without asking: fileEdit, bash, webFetch or mcpTool, each =auto, =ask or =deny; edits are auto unless set',
      parsePolicy,
    )
    .option('--json', "print the agent's own events, one to a line, in place of the reply")
    .addHelpText('after', NOTES)
    .action(async (prompt: string | undefined, options: RunOptions) => {
      // Loaded here, so that the log commands start without the adapters.
      const { run } = await import('./run.js');
      await run(prompt, options, screen);
    });
}

/** The names and values are the policy package's to check. */
function parsePolicy(rules: string, earlier: RunOptions['policy']): RunOptions['policy'] {
  const entries = rules.split(',').map((rule) => rule.split('=').map((word) => word.trim()));
  if (entries.some((entry) => entry.length !== 2)) throw new InvalidArgumentError('Write rules as bash=auto.');
  return { ...earlier, ...Object.fromEntries(entries) };
}
