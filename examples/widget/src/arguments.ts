import { parseArgs } from 'node:util';
import { AGENT_NAMES, toAgentName } from '@activecli/example-shared/agents';
import type { CliName } from '@activecli/example-shared/clis';
import { toPath, toPort } from '@activecli/example-shared/startup';

export const USAGE: string = `Usage: npm run widget -- [options]

  --agent <name>        The CLI to drive: ${AGENT_NAMES.join(', ')}. Default: claude.
  --live                Use your own installation and account, not the scripted model.
  --workspace <folder>  Where the agent works. Default: a temporary sample.
  --settings <file>     Keep the mode and policy in this file. Default: until the server ends.
  --port <number>       Default: any free port.`;

export interface Arguments {
  readonly agent: CliName;
  readonly isLive: boolean;
  readonly workspace: string | undefined;
  readonly settingsFile: string | undefined;
  readonly port: number;
}

/** @returns `null` for `--help`. */
export function readArguments(args: string[]): Arguments | null {
  const { agent, live, workspace, settings, port, help } = parseArgs({
    args,
    options: {
      agent: { type: 'string', default: 'claude' },
      live: { type: 'boolean', default: false },
      workspace: { type: 'string' },
      settings: { type: 'string' },
      port: { type: 'string', default: '0' },
      help: { type: 'boolean', short: 'h' },
    },
  }).values;
  if (help) return null;
  const settingsFile = settings === undefined ? undefined : toPath(settings);
  return { agent: toAgentName(agent), isLive: live, workspace, settingsFile, port: toPort(port) };
}
