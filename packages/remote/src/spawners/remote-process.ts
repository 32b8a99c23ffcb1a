import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { finished, PassThrough, type Transform, Writable } from 'node:stream';
import { ActiveCliError, type SpawnedProcess, type SpawnerOptions } from '@activecli/session';
import { CliScripts, type Status } from './cli-scripts.js';
import { watchForSilence, withHeartbeat } from './heartbeats.js';
import type { Link } from './link.js';
import { asLine, type RemoteShell } from './remote-shell.js';
import { afterLine, withoutLines } from './remote-streams.js';

/** How long a second connection may take to end the CLI. A session waits three seconds after SIGKILL. */
const END_TIMEOUT_MS = { SIGTERM: 10_000, SIGKILL: 2500 };
const STDERR_TAIL_CHARACTERS = 4096;

/** A CLI on the far side. It emits `exit` once the far side has ended all of it, or can't be reached. */
export class RemoteProcess extends EventEmitter implements SpawnedProcess {
  readonly stdin: Writable = new Writable({
    write: (chunk: Buffer, _encoding, done) => {
      this.#earlyInput?.push(chunk);
      this.#input.write(chunk, done);
    },
    final: (done) => this.#input.end(done),
  });
  readonly stdout: Transform;
  readonly stderr: PassThrough = new PassThrough();
  readonly #shell: RemoteShell;
  readonly #executable: string;
  readonly #warn: SpawnerOptions['warn'];
  readonly #linkTimeoutMs: number;
  readonly #scripts = new CliScripts();
  readonly #link: Link;
  readonly #reported = new Set<Status>();
  #client!: ChildProcessWithoutNullStreams;
  #input!: Writable;
  /** What was written before the CLI started, for a client that takes the place of one that was turned away. */
  #earlyInput: Buffer[] | null = [];
  #claim: { readonly sessionId: string | null; readonly link?: Link };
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
    this.#linkTimeoutMs = linkTimeoutMs;
    this.#claim = { sessionId: options.sessionId ?? null };
    const command = asLine(this.#scripts.command(executable, args, options));
    const reports = (['alive', 'not-found', 'ended'] as const).map(
      (status) => [this.#scripts.statusLine(status), () => this.#onStatus(status)] as const,
    );
    const stderr = withoutLines(new Map(reports)).setEncoding('utf8');
    stderr.on('data', (text: string) => this.#onStderr(text));
    this.stdout = afterLine(this.#scripts.statusLine('started'), () => this.#onStatus('started'));
    // A session starts `sh` to reach the CLI's files, and names no conversation for it.
    const purpose = executable === 'sh' && options.sessionId === undefined ? 'errand' : 'cli';
    this.#link = shell.open(this.#scripts.supervise(options, linkTimeoutMs), purpose, {
      client: (client) => this.#attach(client, command),
      stderr: (chunk) => stderr.write(chunk),
      error: (error) => this.emit('error', error),
      exit: (exitCode, signal) => void this.#finish(exitCode, signal),
    });
    this.stdout.on('close', () => this.#link.close());
  }

  /** The client's id, on this machine. */
  get pid(): number | undefined {
    return this.#link.pid;
  }

  /** The end of its input ends the CLI. That can't reach one that has stopped reading, so SIGKILL takes another way. */
  kill(signal: 'SIGTERM' | 'SIGKILL'): void {
    this.#link.end();
    if (signal === 'SIGKILL') void this.#endFromOutside(signal).then(() => this.#link.close());
  }

  setSessionId(sessionId: string): void {
    if (sessionId === this.#claim.sessionId) return;
    this.#claim.link?.close();
    // A client that can't start has failed for the CLI's own connection too.
    this.#claim = { sessionId, link: this.#shell.open(this.#scripts.claim(sessionId), 'errand', {}) };
  }

  #attach(client: ChildProcessWithoutNullStreams, command: string): void {
    this.#client = client;
    client.stdin.write(command);
    this.#input = withHeartbeat(client.stdin, this.#linkTimeoutMs);
    for (const chunk of this.#earlyInput ?? []) this.#input.write(chunk);
    if (this.stdin.writableFinished) this.#input.end();
    // The output stays open until `exit`, or the session would take its end for a CLI that closed it.
    client.stdout.pipe(this.stdout, { end: false });
  }

  #onStatus(status: Status): void {
    if (this.#reported.has(status)) return;
    this.#reported.add(status);
    if (status === 'started') this.#earlyInput = null;
    // The watch begins with the first heartbeat, since a client that drops stderr brings none.
    if (status === 'alive') watchForSilence(this.#client, this.#linkTimeoutMs, () => this.#onSilence());
  }

  #onSilence(): void {
    this.#onStderr(
      `The link to the far side was silent for linkTimeoutMs (${this.#linkTimeoutMs} ms), and was closed.\n`,
    );
    this.#link.close();
  }

  #onStderr(text: string): void {
    this.#stderrTail = (this.#stderrTail + text).slice(-STDERR_TAIL_CHARACTERS);
    if (this.stderr.writable) this.stderr.write(text);
  }

  async #finish(exitCode: number | null, signal: string | null): Promise<void> {
    const failure = await (this.#reported.has('ended') ? this.#ending : this.#endFromOutside('SIGTERM'));
    if (failure !== null && !this.#reported.has('ended')) {
      const message = `The far side did not confirm that the CLI has ended. It ends the CLI by itself within linkTimeoutMs. ${failure.message}`;
      this.#warn?.(new ActiveCliError('timeout', message, { cause: failure }));
    }
    this.#claim.link?.close();
    if (!this.#reported.has('started')) this.emit('error', this.#startFailure(exitCode, signal));
    this.emit('exit', exitCode, signal);
    this.stderr.end();
    finished(this.#client.stdout, () => this.stdout.end());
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
    if (!this.#reported.has('not-found')) return this.#link.failure(exitCode, signal, this.#stderrTail);
    return Object.assign(new Error(`${this.#executable} was not found.`), { code: 'ENOENT', path: this.#executable });
  }
}
