import { homedir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '@activecli/events/wire';
import { ActiveCliError, Command, type Description } from '@activecli/session';
import { findExecutable, releaseIn } from '@activecli/session/adapter';
import { adapterFor, programOf } from '../agents/adapter.js';
import type { AgentName } from '../agents/names.js';
import { outputOf } from '../agents/output-of.js';

/** What `doctor` found of one agent. `null` stands for what could not be told. */
export interface Checkup {
  readonly agent: AgentName;
  readonly isInstalled: boolean;
  readonly path: string | null;
  readonly version: string | null;
  readonly isSupported: boolean | null;
  readonly isSignedIn: boolean | null;
  readonly defaultModel: string | null;
  /** Whether nothing was found that would keep `run` from working. */
  readonly isReady: boolean;
  readonly problem: string | null;
}

/** Where and how an agent is started. */
export interface Place {
  readonly folder: string;
  readonly executable: string | undefined;
  readonly timeoutMs: number;
}

const VERSION_TIMEOUT_MS = 10_000;

const HOW_TO_SIGN_IN: Readonly<Record<AgentName, string>> = {
  claude: 'Run `claude auth login`, or set ANTHROPIC_API_KEY.',
  codex: 'Run `codex login`.',
  gemini: 'Run `gemini` once, or set GEMINI_API_KEY.',
  opencode: 'Run `opencode auth login`.',
  copilot: 'Run `copilot login`.',
};

/** Never rejects. */
export async function checkUp(agent: AgentName, place: Place): Promise<Checkup> {
  const path = pathOf(agent, place);
  const unknown = { version: null, isSupported: null, isSignedIn: null, defaultModel: null, isReady: false };
  const found = { agent, isInstalled: path !== null, path, ...unknown };
  try {
    const { version, isSignedIn, models } = await describe(agent, place);
    const defaultModel = models.find(({ isDefault }) => isDefault)?.id ?? null;
    const problem = isSignedIn === false ? `It is not signed in. ${HOW_TO_SIGN_IN[agent]}` : null;
    const isReady = problem === null;
    return { ...found, version, isSupported: true, isSignedIn, defaultModel, isReady, problem };
  } catch (error) {
    const { code, version = null } = error instanceof ActiveCliError ? error : { code: null };
    return {
      ...found,
      version: version ?? (path === null ? null : await askVersion(path, place)),
      isSupported: code === 'unsupported' ? false : null,
      problem: messageOf(error),
    };
  }
}

function pathOf(agent: AgentName, { folder, executable }: Place): string | null {
  const find = (program: string): string | null => findExecutable(program, { cwd: folder, env: process.env }) ?? null;
  // Claude Code's adapter also looks where that CLI's own installer puts it.
  const hasFallback = agent === 'claude' && executable === undefined;
  return find(programOf(agent, executable)) ?? (hasFallback ? find(join(homedir(), '.local/bin/claude')) : null);
}

/** One deadline holds for all the steps together. */
async function describe(agent: AgentName, { folder, executable, timeoutMs }: Place): Promise<Description> {
  const adapter = adapterFor(agent, { executable, trustWorkspace: false });
  const command = new Command(adapter, { workingDirectory: folder, requestTimeoutMs: 2 * timeoutMs });
  const late = new Error(`It gave no answer within ${timeoutMs / 1000} s. Try it by itself, or raise --timeout.`);
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise<never>((_, reject) => {
    timer = setTimeout(reject, timeoutMs, late);
  });
  try {
    return await Promise.race([command.describe(), deadline]);
  } finally {
    clearTimeout(timer);
    await command.stop();
  }
}

/** A release that is too old to speak the protocol can still say which it is. */
function askVersion(path: string, { folder, timeoutMs }: Place): Promise<string | null> {
  const options = { workingDirectory: folder, requestTimeoutMs: Math.min(timeoutMs, VERSION_TIMEOUT_MS) };
  return outputOf(path, ['--version'], options).then(releaseIn, () => null);
}
