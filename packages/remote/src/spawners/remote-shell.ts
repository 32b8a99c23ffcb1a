import { quote } from '@activecli/session/adapter';
import { type CommandLine, Link, type LinkListener } from './link.js';

/** What a connection is for: the agent's CLI, or a script beside it. */
export type Purpose = 'cli' | 'errand';

/** The command line on this machine that runs these words on the far side. */
export type ClientCommand = (words: readonly string[], purpose: Purpose) => CommandLine;

/**
 * Runs the script on the next line of standard input, and leaves the rest unread. A script that travels this way is in
 * no process's arguments. This text has no single quote, backslash or line break, so any login shell passes it on.
 */
export const RUN_NEXT_LINE = 'read -r activecli_line && eval "$(printf %s "$activecli_line" | base64 -d)"';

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
  readonly #clientCommand: ClientCommand;

  constructor(clientCommand: ClientCommand) {
    this.#clientCommand = clientCommand;
  }

  /** Starts the script, which gets whatever is written to the client next. */
  open(script: string, purpose: Purpose, listener: LinkListener): Link {
    return new Link(this.#clientCommand(['sh', '-c', RUN_NEXT_LINE], purpose), asLine(script), listener);
  }

  /** Runs the script to its end, and resolves with what it printed. Rejects if it fails or takes too long. */
  run(script: string, timeoutMs: number): Promise<string> {
    // A login script may print too, and a client may exit with 0 when its link is lost.
    const edge = crypto.randomUUID();
    return new Promise((resolve, reject) => {
      let stdout = '';
      const stderr: Buffer[] = [];
      const onStdout = (text: string): void => {
        stdout += text;
        const [, printed = '', after] = stdout.split(edge);
        if (after !== undefined) finish(printed);
      };
      const link = this.open(`printf ${edge}; (${script}\n) && printf ${edge}`, 'errand', {
        client: (client) => client.stdout.setEncoding('utf8').on('data', onStdout),
        stderr: (chunk) => stderr.push(chunk),
        error: (error) => finish(error),
        exit: (exitCode, signal) => finish(link.failure(exitCode, signal, Buffer.concat(stderr).toString())),
      });
      // An answer that came while the host's event loop was blocked is read first.
      const giveUp = (): unknown => setImmediate(finish, new Error(`The far side gave no answer in ${timeoutMs} ms.`));
      const timer = setTimeout(giveUp, timeoutMs);
      function finish(outcome: string | Error): void {
        clearTimeout(timer);
        link.close();
        if (typeof outcome === 'string') resolve(outcome);
        else reject(outcome);
      }
    });
  }
}
