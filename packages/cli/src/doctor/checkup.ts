import { homedir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '@activecli/events/wire';
import { ActiveCliError, type Adapter, Command, type Description, SpawnOptions } from '@activecli/session';
import { findExecutable, releaseIn } from '@activecli/session/adapter';
import { programOf } from '../agents/adapter.js';
import type { AgentName } from '../agents/names.js';
import { outputOf } from '../agents/output-of.js';

/** What `doctor` found of one agent. `null` stands for what could not be told. */
export interface Checkup {
  readonly agent: string;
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

/** An agent to check. */
export interface Patient {
  readonly adapter: Adapter;
  /** Its name for `--agent`, if it is one of the five. */
  readonly builtIn: AgentName | undefined;
}

/** Where and how an agent is started. */
export interface Place {
  readonly folder: string;
  readonly executable: string | undefined;
  readonly timeoutMs: number;
}

type Findings = Pick<Description, 'version' | 'isSignedIn' | 'models'>;

const VERSION_TIMEOUT_MS = 10_000;

const HOW_TO_SIGN_IN: Readonly<Record<AgentName, string>> = {
  claude: 'Run `claude auth login`, or set ANTHROPIC_API_KEY.',
  codex: 'Run `codex login`.',
  gemini: 'Run `gemini` once, or set GEMINI_API_KEY.',
  opencode: 'Run `opencode auth login`.',
  copilot: 'Run `copilot login`.',
};

/** Never rejects. */
export async function checkUp(patient: Patient, place: Place): Promise<Checkup> {
  const { adapter, builtIn } = patient;
  const [agent, path] = [builtIn ?? adapter.name, pathOf(patient, place)];
  const unknown = { version: null, isSupported: null, isSignedIn: null, defaultModel: null, isReady: false };
  const found = { agent, isInstalled: path !== null, path, ...unknown };
  try {
    const { version, isSignedIn, models } = await describe(patient, place);
    const defaultModel = models.find(({ isDefault }) => isDefault)?.id ?? null;
    const problem =
      isSignedIn === false
        ? `It is not signed in. ${builtIn ? HOW_TO_SIGN_IN[builtIn] : 'Run it by itself, and sign in.'}`
        : null;
    const isReady = problem === null;
    return { ...found, isInstalled: true, version, isSupported: true, isSignedIn, defaultModel, isReady, problem };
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

function pathOf({ adapter, builtIn }: Patient, { folder, executable }: Place): string | null {
  const find = (program: string): string | null => findExecutable(program, { cwd: folder, env: process.env }) ?? null;
  // Claude Code's adapter also looks where that CLI's own installer puts it.
  const hasFallback = builtIn === 'claude' && executable === undefined;
  const program = executable === undefined ? (builtIn ?? programIn(adapter, folder)) : programOf(executable);
  return (program === null ? null : find(program)) ?? (hasFallback ? find(join(homedir(), '.local/bin/claude')) : null);
}

/** `null` for an adapter that can tell only once it has looked at a workspace. */
function programIn(adapter: Adapter, workingDirectory: string): string | null {
  try {
    return adapter.launch(new SpawnOptions({ workingDirectory })).executable;
  } catch {
    return null;
  }
}

/** One deadline holds for all the steps together. */
async function describe({ adapter, builtIn }: Patient, { folder, timeoutMs }: Place): Promise<Findings> {
  const command = new Command(adapter, { workingDirectory: folder, requestTimeoutMs: 2 * timeoutMs });
  const late = new Error(`It gave no answer within ${timeoutMs / 1000} s. Try it by itself, or raise --timeout.`);
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise<never>((_, reject) => {
    timer = setTimeout(reject, timeoutMs, late);
  });
  try {
    return await Promise.race([builtIn ? command.describe() : describeOrStart(command), deadline]);
  } finally {
    clearTimeout(timer);
    await command.stop();
  }
}

/** An adapter need not have `describe`. A start then shows that the agent answers, or fails for the real cause. */
async function describeOrStart(command: Command): Promise<Findings> {
  try {
    return await command.describe();
  } catch (error) {
    if (!(error instanceof ActiveCliError) || error.code !== 'unsupported') throw error;
    await command.start();
    return { version: null, isSignedIn: null, models: [] };
  }
}

/** A release that is too old to speak the protocol can still say which it is. */
function askVersion(path: string, { folder, timeoutMs }: Place): Promise<string | null> {
  const options = { workingDirectory: folder, requestTimeoutMs: Math.min(timeoutMs, VERSION_TIMEOUT_MS) };
  return outputOf(path, ['--version'], options).then(releaseIn, () => null);
}
