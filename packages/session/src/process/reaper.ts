import childProcess from 'node:child_process';
import type { Writable } from 'node:stream';
import { messageOf } from '@activecli/events/wire';
import { deferred, ignore } from '../deferred.js';
import { ActiveCliError } from '../errors.js';
import { ProcessMarker } from './process-marker.js';

/** Reads the CLI's process group, and waits for its input to close. */
const SCRIPT = `
trap '' HUP INT TERM
${ProcessMarker.shellFunctions}
read -r cli
read -r _
end_marked "$ACTIVECLI_REAPS" 20 "$cli"`;

/** A shell that crashes at every start must not be started for ever. */
const MAX_REPLACEMENTS = 20;

/**
 * A small process beside each CLI that ends the CLI and all it started. The kernel closes the pipe to it however the
 * host dies, so this needs no signal handler, and works after a SIGKILL. If it is killed itself, it is replaced.
 */
export class Reaper {
  readonly marker: ProcessMarker = new ProcessMarker();
  readonly #warn: (error: ActiveCliError) => void;
  readonly #finished = deferred();
  #input: Writable | null = null;
  #cliPid: number | null = null;
  #isReaping = false;
  #replacements = 0;

  constructor(warn: (error: ActiveCliError) => void) {
    this.#warn = warn;
    this.#start();
  }

  /** Names the CLI, which leads its own process group. */
  watch(pid: number): void {
    this.#cliPid = pid;
    this.#input?.write(`${pid}\n`);
  }

  /** Resolves once nothing that the CLI started is left. */
  reap(): Promise<void> {
    this.#isReaping = true;
    this.#input?.end();
    return this.#finished.promise;
  }

  #start(): void {
    const onError = (cause: unknown): void => this.#giveUp(`could not be started (${messageOf(cause)})`, cause);
    const PATH = `/usr/bin:/bin:${process.env.PATH ?? '/usr/local/bin'}`;
    try {
      const shell = childProcess.spawn('/bin/sh', ['-c', SCRIPT, 'activecli-reaper'], {
        cwd: '/',
        env: { PATH, LC_ALL: 'C', ACTIVECLI_REAPS: this.marker.id },
        stdio: ['pipe', 'ignore', 'ignore'],
        detached: true,
      });
      shell.on('error', onError).on('exit', (exitCode, signal) => this.#onExit(exitCode, signal));
      this.#input = shell.stdin?.on('error', ignore) ?? null;
    } catch (cause) {
      onError(cause);
    }
  }

  #onExit(exitCode: number | null, signal: string | null): void {
    if (signal !== null && this.#replacements++ < MAX_REPLACEMENTS) this.#replace();
    else if (signal === null && this.#isReaping) this.#finished.resolve();
    else this.#giveUp(signal === null ? `exited with code ${exitCode}` : `keeps being ended by ${signal}`);
  }

  #replace(): void {
    this.#start();
    if (this.#cliPid !== null) this.watch(this.#cliPid);
    if (this.#isReaping) void this.reap();
  }

  #giveUp(reason: string, cause?: unknown): void {
    const message = `The /bin/sh that watches the CLI ${reason}, so what the CLI starts may outlive it.`;
    this.#warn(new ActiveCliError('spawn_failed', message, { cause }));
    this.#finished.resolve();
  }
}
