import { execFileSync, spawn } from 'node:child_process';
import { copyFileSync, existsSync, linkSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, dirname, join } from 'node:path';
import { ClaudeAdapter, type ClaudeAdapterOptions } from '@activecli/adapter-claude';
import { Command, Session, type SpawnOptionsInit } from '@activecli/session';
import { PLAN_FILE, startScriptedAnthropicApi } from '@activecli/testing';
import { onTestFinished, vi } from 'vitest';
import { scratchFolder, writeFiles } from './scratch.js';

const manifest = createRequire(import.meta.url).resolve('@anthropic-ai/claude-code/package.json');

/** The dev dependency's binary, never one from PATH. */
export const CLAUDE = join(dirname(manifest), JSON.parse(readFileSync(manifest, 'utf8')).bin.claude);

export const IS_ROOT = process.getuid?.() === 0;
const NOBODY = 65534;

export const bash = (command: string, more = {}) => ({ tool: 'Bash', input: { command, ...more } });

export const PROPOSE_PLAN = [
  { tool: 'Write', input: { file_path: PLAN_FILE, content: '# The plan' } },
  { tool: 'ExitPlanMode', input: {} },
];

interface Setup {
  /** Files for the working directory. */
  files?: Record<string, unknown>;
  /** Files for the temporary home. */
  homeFiles?: Record<string, unknown>;
  /** Runs the CLI as `nobody` when the tests run as root, since it refuses bypass as root. */
  unprivileged?: boolean;
}

/** The real CLI in a temporary home and workspace, with an environment built from nothing and a scripted model. */
export async function claudeWorld({ files = {}, homeFiles = {}, unprivileged = false }: Setup = {}) {
  const root = scratchFolder();
  const [home, workspace, temp] = ['home', 'workspace', 'tmp'].map((name) => join(root, name));
  for (const folder of [home, workspace, temp]) mkdirSync(folder);
  writeFiles(workspace, files);
  writeFiles(home, homeFiles);
  const model = await startScriptedAnthropicApi();
  onTestFinished(() => model.close());

  const dropsRoot = unprivileged && IS_ROOT;
  const executable = dropsRoot ? handToNobody(root) : CLAUDE;
  const options: SpawnOptionsInit = {
    workingDirectory: workspace,
    inheritEnv: false,
    env: { ...model.env(home), TMPDIR: temp, CLAUDE_CODE_TMPDIR: temp },
    spawner: dropsRoot ? (file, args, rest) => spawn(file, args, { ...rest, uid: NOBODY, gid: NOBODY }) : null,
  };
  const adapter = (claude: ClaudeAdapterOptions = {}) => new ClaudeAdapter({ executable, ...claude });
  const merged = (more: SpawnOptionsInit) => ({ ...options, ...more, env: { ...options.env, ...more.env } });
  const path = (name: string) => join(workspace, name);

  return {
    root,
    home,
    workspace,
    model,
    options,
    adapter,
    path,
    exists: (name: string) => existsSync(path(name)),
    read: (name: string) => readFileSync(path(name), 'utf8'),
    /** A script step. */
    write: (name: string, content = 'written') => ({ tool: 'Write', input: { file_path: path(name), content } }),
    /** What the model was last sent, as text to search. */
    lastRequest: () => JSON.stringify(model.requests.at(-1)),
    command(more: SpawnOptionsInit = {}, claude: ClaudeAdapterOptions = {}) {
      const command = new Command(adapter(claude), merged(more));
      onTestFinished(() => command.stop());
      return command;
    },
    session(more: SpawnOptionsInit = {}, claude: ClaudeAdapterOptions = {}) {
      const session = Session.start(adapter(claude), merged(more));
      onTestFinished(() => session.stop());
      return session;
    },
  };
}

/** For code that names no executable or environment: makes the world's the only ones that this process has. */
export function withWholeEnvironment({ root, options }: { root: string; options: SpawnOptionsInit }) {
  symlinkSync(CLAUDE, join(root, 'claude'));
  const env = { ...options.env, PATH: [root, options.env.PATH].join(delimiter) };
  for (const name of Object.keys({ ...process.env, ...env })) vi.stubEnv(name, env[name]);
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** The checkout may be closed to other users, so the binary is given a name that they can reach. */
function handToNobody(root: string) {
  execFileSync('chown', ['-R', `${NOBODY}:${NOBODY}`, root]);
  const executable = join(root, 'claude');
  try {
    linkSync(CLAUDE, executable);
  } catch {
    copyFileSync(CLAUDE, executable);
  }
  return executable;
}
