import { createInterface } from 'node:readline';
import { type Deferred, deferred, ignore } from '../deferred.js';
import type { SpawnOptions } from '../options/spawn-options.js';
import type { SpawnedProcess, Spawner } from '../options/spawner.js';
import { quote } from './shell-quote.js';
import { spawnerOptionsOf } from './start-cli.js';

/** How long the shell has to end by itself, and then to obey SIGKILL. */
const END_GRACE_MS = 2000;
const STDERR_TAIL_CHARACTERS = 1000;
const REPLY = 'activecli-reply ';

const SCRATCH = `[ -n "$scratch" ] || scratch=$(mktemp -d 2>/dev/null || mktemp -d -p /dev/shm)`;
const PRELUDE = `scratch=; trap '[ -z "$scratch" ] || rm -rf "$scratch"' EXIT; trap exit HUP TERM PIPE\n`;

/** An `sh` where a spawner runs the CLI, with the CLI's folder and environment. It runs scripts in order. */
export class SpawnedShell {
  readonly #child: SpawnedProcess;
  readonly #timeoutMs: number;
  readonly #waiting: Deferred<Buffer>[] = [];
  readonly #gone = deferred();
  #failure: Error | null = null;
  #stderr = '';

  constructor(spawner: Spawner, options: SpawnOptions, timeoutMs: number = options.requestTimeoutMs) {
    this.#timeoutMs = timeoutMs;
    // No agent takes these flags, so a spawner that starts its CLI whatever it is told sends the model nothing.
    this.#child = spawner('sh', ['-fu'], spawnerOptionsOf(spawner, options));
    const { stdin, stdout, stderr } = this.#child;
    this.#child.on('error', (error) => this.#onGone(error));
    this.#child.on('exit', (code, signal) =>
      this.#onGone(new Error(`sh ended with ${signal ?? code}. ${this.#stderr}`)),
    );
    stderr?.on('data', (chunk: Buffer) => {
      this.#stderr = `${this.#stderr}${chunk}`.slice(-STDERR_TAIL_CHARACTERS);
    });
    if (stdout)
      createInterface({ input: stdout })
        .on('line', (line) => this.#onLine(line))
        .on('error', ignore);
    // The exit says more than a broken pipe does.
    stdin?.on('error', ignore).write(PRELUDE);
  }

  get isOpen(): boolean {
    return this.#failure === null;
  }

  /**
   * Resolves with what the script printed, whatever its exit code.
   * @param needsScratch - Gives the script a folder in `$scratch`, which goes when the shell does.
   */
  async run(script: string, needsScratch: boolean = false): Promise<Buffer> {
    if (this.#failure !== null) throw this.#failure;
    const reply = deferred<Buffer>();
    this.#waiting.push(reply);
    const framed = `echo "${REPLY}$( (eval ${quote(script)}) </dev/null 2>/dev/null | base64 | tr -d '\\n')"`;
    this.#child.stdin?.write(`${needsScratch ? `${SCRATCH}; ` : ''}${framed}\n`);
    const timer = setTimeout(() => void this.end(`no answer came within ${this.#timeoutMs} ms`), this.#timeoutMs);
    return reply.promise.finally(() => clearTimeout(timer));
  }

  /** Resolves once the shell is gone, or has had its chance to go. */
  async end(reason: string = 'the shell was ended'): Promise<void> {
    this.#fail(new Error(reason));
    this.#child.stdin?.end();
    const timers = [
      setTimeout(() => this.#kill(), END_GRACE_MS),
      setTimeout(() => this.#gone.resolve(), 2 * END_GRACE_MS),
    ];
    await this.#gone.promise;
    for (const timer of timers) clearTimeout(timer);
    for (const pipe of [this.#child.stdin, this.#child.stdout, this.#child.stderr]) pipe?.destroy();
  }

  #onLine(line: string): void {
    if (line.startsWith(REPLY)) this.#waiting.shift()?.resolve(Buffer.from(line.slice(REPLY.length), 'base64'));
  }

  #onGone(error: Error): void {
    this.#fail(error);
    this.#gone.resolve();
  }

  #fail(error: Error): void {
    this.#failure ??= error;
    for (const reply of this.#waiting.splice(0)) reply.reject(this.#failure);
  }

  #kill(): void {
    try {
      this.#child.kill('SIGKILL');
    } catch {
      // Its input is closed, so it ends when it next reads.
    }
  }
}
