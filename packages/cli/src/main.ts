import { createRequire } from 'node:module';
import { messageOf } from '@activecli/events/wire';
import { Command, CommanderError } from 'commander';
import { EXIT, UsageError } from './exit.js';
import { addLogCommands } from './log/commands.js';
import { Screen } from './terminal/screen.js';

const { version } = createRequire(import.meta.url)('../package.json') as { version: string };
const screen = new Screen();

const program = new Command('activecli')
  .description('Run a coding agent on one prompt, and read the logs that agents leave.')
  .version(version)
  .showHelpAfterError('Add --help for usage.')
  .configureOutput({ writeErr: (text: string): void => screen.err.write(text) })
  .exitOverride()
  .addHelpText('after', '\nExit codes: 0 done, 1 failed, 2 wrong usage, 130 interrupted.');
// A shell's prompt may wait for a log command, which needs nothing of the others.
const isLog = process.argv[2] === 'log';
if (!isLog) (await import('./run/command.js')).addRunCommand(program, screen);
addLogCommands(program, screen);
if (!isLog) (await import('./doctor/command.js')).addDoctorCommand(program, screen);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  } else {
    const isUsage = error instanceof UsageError || (error as { code?: unknown }).code === 'invalid_option';
    screen.fail(messageOf(error), isUsage ? EXIT.usage : EXIT.failed);
  }
} finally {
  screen.setStatus(null);
}
