import type { Readable } from 'node:stream';
import { deferred, ignore } from '../deferred.js';
import { ActiveCliError, type ProcessExit } from '../errors.js';
import type { SpawnOptions } from '../options/spawn-options.js';
import { type SpawnedProcess, type Spawner, spawnOnPosix } from '../options/spawner.js';
import type { Launch } from './launch.js';
import { isLauncherFailure } from './limit-launcher.js';
import { exited, spawnFailed } from './process-errors.js';
import { Reaper } from './reaper.js';
import { startCli } from './start-cli.js';

/** Claude Code needs 1.6 s to end a child that ignores SIGTERM. */
const TERM_GRACE_MS = 2000;
/** How long a process may outlive its pipes, or its pipes the process. */
const PIPE_GRACE_MS = 1000;
const STDERR_TAIL_CHARACTERS = 16 * 1024;

export interface ProcessListener {
  stdout(chunk: Buffer): void;
  stderr(text: string): void;
  /** The process is gone and its output is delivered. Called once. */
  lost(error: ActiveCliError): void;
  warn(error: ActiveCliError): void;
}

/** Owns one CLI process from spawn until nothing of it is left. */
export class Supervisor {
  readonly #agent: string;
  readonly #executable: string;
  readonly #listener: ProcessListener;
  readonly #explain: (cause: unknown) => ActiveCliError;
  readonly #reaper: Reaper | null;
  readonly #child: SpawnedProcess;
  readonly #closed = deferred<ProcessExit>();
  /** Resolves once the process and its descendants are gone. */
  readonly closed: Promise<ProcessExit> = this.#closed.promise;
  readonly #timers: NodeJS.Timeout[] = [];
  #state: 'running' | 'stopping' | 'exited' | 'finished' = 'running';
  #exit: Omit<ProcessExit, 'stderr'> = { exitCode: null, signal: null };
  #openOutputs = 0;
  #stderr = '';
  #brokenPipe: string | null = null;

  /** @throws `spawn_failed` when the spawner itself throws. */
  constructor(agent: string, launch: Launch, options: SpawnOptions, spawner: Spawner, listener: ProcessListener) {
    this.#agent = agent;
    this.#listener = listener;
    // The reaper starts first, so that there is no moment at which a dying host leaves the CLI unwatched.
    this.#reaper = spawner === spawnOnPosix ? new Reaper(listener.warn) : null;
    this.#explain = (cause) => spawnFailed(cause, launch, options);
    this.#executable = launch.executable;
    try {
      this.#child = startCli(spawner, launch, options, this.#reaper?.marker ?? null, listener.warn);
      this.#watch();
    } catch (cause) {
      void this.#reaper?.reap();
      throw this.#explain(cause);
    }
  }

  get pid(): number | null {
    return this.#child.pid ?? null;
  }

  get isRunning(): boolean {
    return this.#state === 'running';
  }

  /** Writing an empty string sends nothing, but does notice a closed input. */
  write(text: string): void {
    if (this.#state === 'running' && this.#child.stdin?.writable) this.#child.stdin.write(text);
  }

  /** A remote spawner needs the id to keep a second CLI off the conversation. */
  setSessionId(sessionId: string): void {
    if (this.#state === 'running') this.#child.setSessionId?.(sessionId);
  }

  pauseOutput(): void {
    // After an exit only the pipe's own buffer is left, and it has to be read within the grace period.
    if (this.#state !== 'exited') this.#child.stdout?.pause();
  }

  resumeOutput(): void {
    this.#child.stdout?.resume();
  }

  stop(): void {
    if (this.#state !== 'running') return;
    this.#state = 'stopping';
    this.#child.stdin?.end();
    this.#signal('SIGTERM');
    this.#after(TERM_GRACE_MS, () => this.#signal('SIGKILL'));
    this.#after(2 * TERM_GRACE_MS + PIPE_GRACE_MS, () => {
      const message = `${this.#agent} did not exit after SIGKILL and may still be running. Check the spawner's kill().`;
      if (this.#state === 'stopping') this.#listener.warn(new ActiveCliError('timeout', message));
      this.#finish();
    });
  }

  #watch(): void {
    const { pid, stdin, stdout, stderr } = this.#child;
    if (pid !== undefined) this.#reaper?.watch(pid);
    this.#child.on('error', (cause) => {
      // A process that did start reports a failed kill this way, and the escalation in `stop` covers that.
      if (this.#state === 'running' || pid === undefined) this.#finish(this.#explain(cause));
    });
    this.#child.on('exit', (exitCode, signal) => this.#onExit(exitCode, signal));
    if (!stdin || !stdout) {
      this.#after(0, () => this.#finish(this.#explain(new Error('The spawner gave no stdin or stdout pipe.'))));
      this.#signal('SIGKILL');
      return;
    }
    stdin.on('error', () => this.#onBrokenPipe('stdin'));
    this.#watchOutput(stdout.on('data', this.#listener.stdout).on('close', () => this.#onBrokenPipe('stdout')));
    if (stderr) this.#watchOutput(stderr.setEncoding('utf8').on('data', (text: string) => this.#onStderr(text)));
  }

  #watchOutput(output: Readable): void {
    this.#openOutputs++;
    output.on('error', ignore).on('close', () => {
      if (--this.#openOutputs === 0 && this.#state === 'exited') this.#finish();
    });
  }

  #onStderr(text: string): void {
    this.#stderr = (this.#stderr + text).slice(-STDERR_TAIL_CHARACTERS);
    this.#listener.stderr(text);
  }

  /** A pipe usually closes because the process is exiting, and its own exit code says more than we could. */
  #onBrokenPipe(pipe: string): void {
    if (this.#state !== 'running') return;
    this.#after(PIPE_GRACE_MS, () => {
      if (this.#state !== 'running') return;
      this.#brokenPipe = pipe;
      this.stop();
    });
  }

  #onExit(exitCode: number | null, signal: string | null): void {
    if (this.#state === 'finished') return;
    this.#state = 'exited';
    this.#exit = { exitCode, signal };
    void this.#reaper?.reap();
    this.resumeOutput();
    // A grandchild can hold the pipes open for ever.
    if (this.#openOutputs === 0) this.#finish();
    else this.#after(PIPE_GRACE_MS, () => this.#finish());
  }

  #finish(error?: ActiveCliError): void {
    if (this.#state === 'finished') return;
    this.#state = 'finished';
    for (const timer of this.#timers) clearTimeout(timer);
    for (const pipe of [this.#child.stdin, this.#child.stdout, this.#child.stderr]) pipe?.destroy();
    const exit = { ...this.#exit, stderr: this.#stderr };
    this.#listener.lost(error ?? this.#explainExit(exit));
    void Promise.resolve(this.#reaper?.reap()).then(() => this.#closed.resolve(exit));
  }

  #explainExit(exit: ProcessExit): ActiveCliError {
    const neverRan = this.#reaper !== null && isLauncherFailure(exit, this.#executable);
    return neverRan ? this.#explain(new Error(exit.stderr.trim())) : exited(this.#agent, exit, this.#brokenPipe);
  }

  #signal(signal: 'SIGTERM' | 'SIGKILL'): void {
    if (this.#state === 'exited' || this.#state === 'finished') return;
    // Node signals the host's own process group when asked to kill a child that never started.
    if (this.#reaper !== null && this.#child.pid === undefined) return;
    try {
      this.#child.kill(signal);
    } catch {
      // The last step of `stop` reports a process that outlives its signals.
    }
  }

  /** Runs after pending I/O, so that a host that blocked the event loop still gets the output that is waiting. */
  #after(ms: number, action: () => void): void {
    this.#timers.push(setTimeout(() => setImmediate(action), ms));
  }
}
