import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { quote } from '@activecli/session/adapter';

/** The command line on this machine that runs these words on the far side. */
export type ClientCommand = (words: readonly string[]) => readonly [executable: string, ...args: string[]];

/**
 * Runs the script on the next line of standard input, and leaves the rest unread. A script that travels this way is in
 * no process's arguments. This text has no single quote, backslash or line break, so any login shell passes it on.
 */
export const RUN_NEXT_LINE = 'read -r activecli_line && eval "$(printf %s "$activecli_line" | base64 -d)"';

const STDERR_CHARACTERS_IN_MESSAGE = 1000;

/** A script as {@link RUN_NEXT_LINE} reads it. */
export function asLine(script: string): string {
  return `${Buffer.from(script).toString('base64')}\n`;
}

/** A path as a word that no program takes for an option, and that `cd` does not look for in `CDPATH`. */
export function quotePath(path: string): string {
  return quote(path.startsWith('/') ? path : `./${path}`);
}

/** Runs scripts in the far side's `sh`, each through a client process of its own, such as `ssh`. */
export class RemoteShell {
  readonly #command: ReturnType<ClientCommand>;

  constructor(clientCommand: ClientCommand) {
    this.#command = clientCommand(['sh', '-c', RUN_NEXT_LINE]);
  }

  /** Starts the script, which gets whatever is written to the client next. */
  open(script: string, onError: (error: Error) => void): ChildProcessWithoutNullStreams {
    const [executable, ...args] = this.#command;
    // A session of its own keeps the terminal's Ctrl-C from the client. On Windows it would open a console.
    const client = spawn(executable, args, { detached: process.platform !== 'win32', windowsHide: true });
    client.on('error', onError);
    // The client's exit says more than a broken pipe does.
    client.stdin.on('error', () => {}).write(asLine(script));
    return client;
  }

  /** Runs the script to its end, and resolves with what it printed. Rejects if it fails or takes too long. */
  run(script: string, timeoutMs: number): Promise<string> {
    // A login script may print too, and a client may exit with 0 when its link is lost.
    const edge = crypto.randomUUID();
    return new Promise((resolve, reject) => {
      const client = this.open(`printf ${edge}; (${script}\n) && printf ${edge}`, (error) => finish(error));
      const timer = setTimeout(() => finish(new Error(`The far side gave no answer in ${timeoutMs} ms.`)), timeoutMs);
      let [stdout, stderr] = ['', ''];
      const finish = (outcome: string | Error): void => {
        clearTimeout(timer);
        closeClient(client);
        if (typeof outcome === 'string') resolve(outcome);
        else reject(outcome);
      };
      client.stdout.setEncoding('utf8').on('data', (text: string) => {
        stdout += text;
        const [, printed = '', after] = stdout.split(edge);
        if (after !== undefined) finish(printed);
      });
      client.stderr.setEncoding('utf8').on('data', (text: string) => {
        stderr += text;
      });
      client.on('close', (exitCode, signal) => finish(this.failure(exitCode, signal, stderr)));
    });
  }

  /** Explains a client that ended before its script had done its work. */
  failure(exitCode: number | null, signal: string | null, stderr: string): Error {
    const how = signal === null ? `exited with code ${exitCode}` : `was ended by ${signal}`;
    const said = stderr.trim().slice(-STDERR_CHARACTERS_IN_MESSAGE);
    const next = said === '' ? 'Check that it passes its standard input on, as -i does.' : `It said: ${said}`;
    return new Error(`${this.#command[0]} ${how}. ${next}`);
  }
}

/** Ends a client and frees its pipes. The far side sees the end of its input. */
export function closeClient(client: ChildProcessWithoutNullStreams): void {
  // Node signals the host's own process group when asked to kill a child that never started.
  if (client.pid !== undefined) client.kill('SIGKILL');
  for (const pipe of [client.stdin, client.stdout, client.stderr]) pipe.destroy();
}
