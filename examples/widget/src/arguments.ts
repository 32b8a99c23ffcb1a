import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { AgentName } from './agents.js';

export const USAGE: string = `Usage: npm run widget -- [options]

  --agent claude|gemini  The CLI to drive. Default: claude.
  --live                 Use your own installation and account, not the scripted model.
  --workspace <folder>   With --live: where the agent works. Default: a temporary sample.
  --settings <file>      Keep the mode and policy in this file. Default: until the server ends.
  --port <number>        Default: any free port.`;

export interface Arguments {
  readonly agent: AgentName;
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
  if (agent !== 'claude' && agent !== 'gemini') throw new Error(`--agent must be claude or gemini, not "${agent}".`);
  if (!/^\d+$/.test(port) || Number(port) > 65_535) throw new Error(`--port must be 0 to 65535, not "${port}".`);
  if (workspace !== undefined && !live) throw new Error('--workspace needs --live. The demo has a folder of its own.');
  return { agent, isLive: live, workspace: toPath(workspace), settingsFile: toPath(settings), port: Number(port) };
}

/** npm runs a script in the package's folder, and names the user's own in `INIT_CWD`. */
function toPath(argument: string | undefined): string | undefined {
  return argument === undefined ? undefined : resolve(process.env.INIT_CWD ?? '.', argument);
}
