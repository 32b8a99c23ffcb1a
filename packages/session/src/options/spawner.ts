import { spawn } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import type { ActiveCliError } from '../errors.js';

/** The part of a `ChildProcess` that ActiveCli uses. */
export interface SpawnedProcess {
  /** The process id on this machine. */
  readonly pid?: number | undefined;
  /** The CLI's input. */
  readonly stdin: Writable | null;
  /** The CLI's output. */
  readonly stdout: Readable | null;
  /** The CLI's diagnostics. */
  readonly stderr?: Readable | null;
  /** Ends the CLI. SIGKILL follows SIGTERM after two seconds. */
  kill(signal: 'SIGTERM' | 'SIGKILL'): unknown;
  /** Gets the conversation's id each time that the CLI reports it. */
  setSessionId?(sessionId: string): void;
  /** `exit` says that the CLI is gone. */
  on(event: 'exit', listener: (exitCode: number | null, signal: string | null) => void): unknown;
  /** `error` says that the CLI could not be started. */
  on(event: 'error', listener: (error: Error) => void): unknown;
}

/** What a {@link Spawner} gets beside the command line. It can be passed on to `child_process.spawn`. */
export interface SpawnerOptions {
  /** The CLI's working directory. */
  readonly cwd: string;
  /** The CLI's environment. A variable that is `undefined` is left out. */
  readonly env: Readonly<Record<string, string | undefined>>;
  /** For a remote spawner: whether `env` is laid over the far side's own environment. */
  readonly inheritEnv?: boolean;
  /** For a remote spawner: the conversation's id, if it is known before the CLI starts. */
  readonly sessionId?: string | null;
  /** For a remote spawner: tells the host's `onError` of a fault. */
  readonly warn?: (error: ActiveCliError) => void;
}

/**
 * Starts a program, as `child_process.spawn` does: the CLI, or `sh` where the CLI's files must be reached. Whatever the
 * CLI leaves running is the spawner's to end.
 */
export interface Spawner {
  (executable: string, args: readonly string[], options: SpawnerOptions): SpawnedProcess;
  /** Set by a spawner whose CLI has another file system and environment. The host's own variables are then not sent. */
  readonly remote?: RemoteMachine;
}

/** What can be asked about the machine on which a {@link Spawner} runs its CLI. */
export interface RemoteMachine {
  /** Finds where an edit would land on that machine. If it rejects, the edit is not approved unseen. */
  resolveEdit(query: EditQuery): Promise<EditTargets>;
}

/** What to look up on a file system before an edit is judged. */
export interface EditQuery {
  /** The workspace, from which relative paths start. */
  readonly workingDirectory: string;
  /** The paths to be written. A `..` in one is left for the kernel to follow. */
  readonly paths: readonly string[];
  /** The paths in the workspace that may not be edited. */
  readonly protectedPaths: readonly string[];
}

/** The answer to an {@link EditQuery}. Every path in it is absolute, with its links followed. */
export interface EditTargets {
  /** The workspace. */
  readonly root: string;
  /** One for each of the query's `paths`. */
  readonly targets: readonly {
    /** Where a write would land, whether or not the file exists yet. */
    readonly path: string;
    /** Whether that is a file with more than one name. */
    readonly isHardLink: boolean;
    /** The nearest folder above it that holds `HEAD`, and `objects` or `commondir`. */
    readonly repository: string | null;
  }[];
  /** For each of the query's `protectedPaths`: where it leads, and where the links up to two levels below it lead. For `.git`, also the folder from which git takes hooks. */
  readonly protectedTargets: readonly (readonly string[])[];
}

/** A session of its own keeps the terminal's Ctrl-C from the CLI, and gives the reaper a process group to end. */
export const spawnOnPosix: Spawner = (executable, args, { cwd, env }) =>
  spawn(executable, args, { cwd, env, detached: true });
