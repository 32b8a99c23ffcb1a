import { type Command, InvalidArgumentError } from 'commander';
import { adapterOption, agentOption, splitAtDashes } from '../agents/choice.js';
import { UsageError } from '../exit.js';
import type { Screen } from '../terminal/screen.js';
import type { DoctorOptions } from './doctor.js';

const NOTES = `
Each agent is started in an empty folder, and no model is called. The exit code
is 0 if an agent is ready to run, and 1 if none is.`;

/** Adds `doctor`. */
export function addDoctorCommand(program: Command, screen: Screen): void {
  program
    .command('doctor')
    .description('show which agents are installed, supported and signed in')
    .usage('[options]')
    .allowExcessArguments()
    .addOption(agentOption('check this agent alone; acp is any ACP agent, with its arguments after --'))
    .addOption(adapterOption('check the agent of this adapter alone: a file, a folder or a package'))
    .option('--executable <path>', "with --agent or --adapter: the agent's program (default: found on PATH)")
    .option('--timeout <seconds>', 'how long an agent may take to answer', parseSeconds, 30)
    .option('--json', 'print an array, with an object for each agent')
    .addHelpText('after', NOTES)
    .action(async (options: DoctorOptions, command: Command) => {
      const { words, agentArgs } = splitAtDashes(command, options);
      if (words.length > 0) throw new UsageError(`doctor takes no argument, but got "${words[0]}".`);
      // Loaded here, so that the log commands start without the adapters.
      const { doctor } = await import('./doctor.js');
      await doctor({ ...options, agentArgs }, screen);
    });
}

function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (seconds >= 0.1 && seconds <= 3600) return seconds;
  throw new InvalidArgumentError('Give a number of seconds from 0.1 to 3600.');
}
