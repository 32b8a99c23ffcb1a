import { execFileSync, spawn } from 'node:child_process';
import { copyFileSync, linkSync, realpathSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { ClaudeAdapter, type ClaudeAdapterOptions } from '@activecli/adapter-claude';
import { Command, Session, type SpawnOptionsInit } from '@activecli/session';
import { PLAN_FILE, startScriptedAnthropicApi } from '@activecli/testing';
import { onTestFinished, vi } from 'vitest';
import { createWorld, layOver, programOf, stoppedAfterTest, type WorldFiles } from './world.js';

export const CLAUDE = programOf('@anthropic-ai/claude-code', 'claude');

export const IS_ROOT = process.getuid?.() === 0;
const NOBODY = 65534;

export const bash = (command: string, more = {}) => ({ tool: 'Bash', input: { command, ...more } });

export const PROPOSE_PLAN = [
  { tool: 'Write', input: { file_path: PLAN_FILE, content: '# The plan' } },
  { tool: 'ExitPlanMode', input: {} },
];

interface Setup extends WorldFiles {
  /** Runs the CLI as `nobody` when the tests run as root, since it refuses bypass as root. */
  unprivileged?: boolean;
  /** Default: the newest release. */
  executable?: string;
}

/** The real Claude Code in a world of its own. */
export async function claudeWorld({ unprivileged = false, executable: program = CLAUDE, ...files }: Setup = {}) {
  const world = await createWorld(startScriptedAnthropicApi, 'Write', files);
  const dropsRoot = unprivileged && IS_ROOT;
  const executable = dropsRoot ? handToNobody(world.root, realpathSync(program)) : program;
  const options: SpawnOptionsInit = {
    ...world.options,
    spawner: dropsRoot ? (file, args, rest) => spawn(file, args, { ...rest, uid: NOBODY, gid: NOBODY }) : null,
  };
  const adapter = (claude: ClaudeAdapterOptions = {}) => new ClaudeAdapter({ executable, ...claude });
  return {
    ...world,
    options,
    adapter,
    command: (more: SpawnOptionsInit = {}, claude: ClaudeAdapterOptions = {}) =>
      stoppedAfterTest(new Command(adapter(claude), layOver(options, more))),
    session: (more: SpawnOptionsInit = {}, claude: ClaudeAdapterOptions = {}) =>
      stoppedAfterTest(Session.start(adapter(claude), layOver(options, more))),
  };
}

/** For code that names no executable or environment: makes the world's the only ones that this process has. */
export function withWholeEnvironment({ root, options }: { root: string; options: SpawnOptionsInit }) {
  symlinkSync(CLAUDE, join(root, 'claude'));
  const env = { ...options.env, PATH: [root, options.env.PATH].join(delimiter) };
  for (const name of Object.keys({ ...process.env, ...env })) vi.stubEnv(name, env[name]);
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** Where Claude Code keeps a conversation: in a folder that is named after the workspace. */
export function transcriptOf({ home, workspace }: { home: string; workspace: string }, sessionId: string) {
  return join(home, '.claude/projects', workspace.replace(/[^a-zA-Z0-9]/g, '-'), `${sessionId}.jsonl`);
}

/** The checkout may be closed to other users, so the binary is given a name that they can reach. */
function handToNobody(root: string, program: string) {
  execFileSync('chown', ['-R', `${NOBODY}:${NOBODY}`, root]);
  const executable = join(root, 'claude');
  try {
    linkSync(program, executable);
  } catch {
    copyFileSync(program, executable);
  }
  return executable;
}
