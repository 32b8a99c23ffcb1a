import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { PassThrough, type Writable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { ActiveCliError, type SpawnedProcess, type SpawnerOptions } from '@activecli/session';
import { CliScripts, type Status } from './cli-scripts.js';
import { asLine, closeClient, type RemoteShell } from './remote-shell.js';
import { afterLine, withHeartbeat } from './remote-streams.js';

/** How long a client's pipes may outlive it. */
const PIPE_GRACE_MS = 1000;
/** How long a second connection may take to end the CLI. A session waits three seconds after SIGKILL. */
const END_TIMEOUT_MS = { SIGTERM: 10_000, SIGKILL: 2500 };
const HEARTBEATS_PER_TIMEOUT = 4;
const STDERR_TAIL_CHARACTERS = 4096;

/** A CLI on the far side. It emits `exit` once the far side has ended all of it, or can't be reached. */
export class RemoteProcess extends EventEmitter implements SpawnedProcess {
  readonly stdin: Writable;
  readonly stdout: PassThrough;
  readonly stderr: PassThrough = new PassThrough();
  readonly #shell: RemoteShell;
  readonly #executable: string;
  readonly #warn: SpawnerOptions['warn'];
  readonly #scripts = new CliScripts();
  readonly #client: ChildProcessWithoutNullStreams;
  readonly #reported = new Set<Status>();
  #claim: { readonly sessionId: string | null; readonly client?: ChildProcessWithoutNullStreams };
  #ending: Promise<Error | null> | null = null;
  #stderrTail = '';

  constructor(
    shell: RemoteShell,
    executable: string,
    args: readonly string[],
    options: SpawnerOptions,
    linkTimeoutMs: number,
  ) {
    super();
    this.#shell = shell;
    this.#executable = executable;
    this.#warn = options.warn;
    this.#claim = { sessionId: options.sessionId ?? null };
    const command = this.#scripts.command(executable, args, options);
    const client = shell.open(this.#scripts.supervise(options, linkTimeoutMs), (error) => this.emit('error', error));
    this.#client = client;
    client.stdin.write(asLine(command));
    this.stdin = withHeartbeat(client.stdin, linkTimeoutMs / HEARTBEATS_PER_TIMEOUT);
    this.stdout = afterLine(this.#scripts.statusLine('started'), () => this.#reported.add('started'));
    // The output stays open until `exit`, or the session would take its end for a CLI that closed it.
    client.stdout.pipe(this.stdout, { end: false });
    this.stdout.on('close', () => closeClient(client));
    client.stderr.setEncoding('utf8').on('data', (text: string) => this.#onStderr(text));
    const closed = new Promise((resolve) => client.on('close', resolve));
    client.on('exit', async (exitCode, signal) => {
      await Promise.race([closed, setTimeout(PIPE_GRACE_MS, null, { ref: false })]);
      await this.#finish(exitCode, signal);
      void closed.then(() => this.stdout.end());
    });
  }

  /** The client's id, on this machine. */
  get pid(): number | undefined {
    return this.#client.pid;
  }

  /** The end of its input ends the CLI. That can't reach one that has stopped reading, so SIGKILL takes another way. */
  kill(signal: 'SIGTERM' | 'SIGKILL'): void {
    this.#client.stdin.end();
    if (signal === 'SIGKILL') void this.#endFromOutside(signal).then(() => closeClient(this.#client));
  }

  setSessionId(sessionId: string): void {
    if (sessionId === this.#claim.sessionId) return;
    if (this.#claim.client) closeClient(this.#claim.client);
    // A client that can't start has failed for the CLI's own connection too.
    this.#claim = { sessionId, client: this.#shell.open(this.#scripts.claim(sessionId), () => {}) };
  }

  #onStderr(text: string): void {
    let own = text;
    for (const status of ['not-found', 'ended'] as const) {
      if (own.includes(this.#scripts.statusLine(status))) this.#reported.add(status);
      own = own.replace(this.#scripts.statusLine(status), '');
    }
    this.#stderrTail = (this.#stderrTail + own).slice(-STDERR_TAIL_CHARACTERS);
    if (this.stderr.writable) this.stderr.write(own);
  }

  async #finish(exitCode: number | null, signal: string | null): Promise<void> {
    const failure = await (this.#reported.has('ended') ? this.#ending : this.#endFromOutside('SIGTERM'));
    if (failure !== null && !this.#reported.has('ended')) {
      const message = `The far side did not confirm that the CLI has ended. It ends the CLI by itself within linkTimeoutMs. ${failure.message}`;
      this.#warn?.(new ActiveCliError('timeout', message, { cause: failure }));
    }
    if (this.#claim.client) closeClient(this.#claim.client);
    if (!this.#reported.has('started')) this.emit('error', this.#startFailure(exitCode, signal));
    this.emit('exit', exitCode, signal);
    this.stderr.end();
  }

  /** Ends the CLI over a new connection, once. Resolves with the reason if that fails. */
  async #endFromOutside(signal: 'SIGTERM' | 'SIGKILL'): Promise<Error | null> {
    if (!this.#reported.has('started')) return null;
    this.#ending ??= this.#shell.run(this.#scripts.end(signal), END_TIMEOUT_MS[signal]).then(
      () => null,
      (error: Error) => error,
    );
    return this.#ending;
  }

  #startFailure(exitCode: number | null, signal: string | null): Error {
    if (!this.#reported.has('not-found')) return this.#shell.failure(exitCode, signal, this.#stderrTail);
    return Object.assign(new Error(`${this.#executable} was not found.`), { code: 'ENOENT', path: this.#executable });
  }
}
