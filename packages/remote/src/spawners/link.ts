import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';

export type CommandLine = readonly [executable: string, ...args: string[]];

/** What becomes of a {@link Link}. It ends with one call of `error` or of `exit`. */
export interface LinkListener {
  /** A client was started. Another follows only if this one has printed nothing. */
  client?(client: ChildProcessWithoutNullStreams): void;
  /** What the last client writes to stderr. */
  stderr?(chunk: Buffer): void;
  /** The client could not be started. */
  error?(error: Error): void;
  exit?(exitCode: number | null, signal: string | null): void;
}

/** How long a client's pipes may outlive it. */
const PIPE_GRACE_MS = 1000;
const STDERR_CHARACTERS_IN_MESSAGE = 1000;
/** What `ssh` says when the server hangs up before the login, as sshd does past its `MaxStartups`. */
const TURNED_AWAY = /_exchange_identification|Connection (closed|reset) by \S+ port/;
const SSH_FAILED = 255;
/** The pauses before further tries. Each is stretched by up to as much again, so that a crowd thins out. */
const RETRY_PAUSES_MS = [100, 200, 400, 800, 1200, 1600];

/** One script's connection to the far side, through a client process. It tries again if a busy server turns it away. */
export class Link {
  readonly #command: CommandLine;
  readonly #input: string;
  readonly #listener: LinkListener;
  readonly #ended = new AbortController();
  #client: ChildProcessWithoutNullStreams;

  /** @param input - What each client gets first. */
  constructor(command: CommandLine, input: string, listener: LinkListener) {
    this.#command = command;
    this.#input = input;
    this.#listener = listener;
    this.#client = this.#connect(0);
  }

  /** The client's id, on this machine. */
  get pid(): number | undefined {
    return this.#client.pid;
  }

  /** Ends the script's input. */
  end(): void {
    this.#ended.abort();
    this.#client.stdin.end();
  }

  /** Ends the client and frees its pipes. The far side sees the end of its input. */
  close(): void {
    this.#ended.abort();
    const client = this.#client;
    // Node signals the host's own process group when asked to kill a child that never started.
    if (client.pid !== undefined) client.kill('SIGKILL');
    for (const pipe of [client.stdin, client.stdout, client.stderr]) pipe.destroy();
  }

  /** Explains a client that ended before its script had done its work. */
  failure(exitCode: number | null, signal: string | null, stderr: string): Error {
    const how = signal === null ? `exited with code ${exitCode}` : `was ended by ${signal}`;
    const said = stderr.trim().slice(-STDERR_CHARACTERS_IN_MESSAGE);
    const next = said === '' ? 'Check that it passes its standard input on, as -i does.' : `It said: ${said}`;
    return new Error(`${this.#command[0]} ${how}. ${next}`);
  }

  #connect(attempt: number): ChildProcessWithoutNullStreams {
    const [executable, ...args] = this.#command;
    // A session of its own keeps the terminal's Ctrl-C from the client. On Windows it would open a console.
    const client = spawn(executable, args, { detached: process.platform !== 'win32', windowsHide: true });
    client.on('error', (error) => this.#listener.error?.(error));
    // The client's exit says more than a broken pipe does.
    client.stdin.on('error', () => {}).write(this.#input);
    this.#listener.client?.(client);

    // Its stderr is held back until this client is known to be the last.
    let held: Buffer[] | null = [];
    const release = (): void => {
      for (const chunk of held ?? []) this.#listener.stderr?.(chunk);
      held = null;
    };
    client.stderr.on('data', (chunk: Buffer) => (held === null ? this.#listener.stderr?.(chunk) : held.push(chunk)));
    client.stdout.once('data', release);
    const closed = new Promise((resolve) => client.on('close', resolve));
    client.on('exit', async (exitCode, signal) => {
      await Promise.race([closed, sleep(PIPE_GRACE_MS, null, { ref: false })]);
      const wasTurnedAway = exitCode === SSH_FAILED && TURNED_AWAY.test(held?.join('') ?? '');
      if (wasTurnedAway && (await this.#mayTryAgain(attempt))) {
        this.#client = this.#connect(attempt + 1);
        return;
      }
      release();
      this.#listener.exit?.(exitCode, signal);
    });
    return client;
  }

  async #mayTryAgain(attempt: number): Promise<boolean> {
    const pauseMs = RETRY_PAUSES_MS[attempt];
    if (pauseMs === undefined) return false;
    const { signal } = this.#ended;
    await sleep(pauseMs * (1 + Math.random()), null, { signal }).catch(() => null);
    return !signal.aborted;
  }
}
