import { once } from 'node:events';
import { styleText } from 'node:util';
import { EXIT } from '../exit.js';
import { clip, makeSafe } from './text.js';

export type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan';

/** Standard output or standard error. All that is written is made safe first. */
export interface Output {
  write(text: string, style?: Style): void;
  /** Writes the text on lines of its own. */
  line(text?: string, style?: Style): void;
  /** Ends a line that `write` left open. */
  endLine(): void;
}

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MS = 120;
const ERASE_LINE = '\r\x1b[K';
const [WRAP_OFF, WRAP_ON] = ['\x1b[?7l', '\x1b[?7h'];

/** The only way to the terminal: both outputs, and a status line that keeps out of their way. */
export class Screen {
  readonly out: Output = this.#outputTo(process.stdout);
  readonly err: Output = this.#outputTo(process.stderr);
  /** What to exit with when the reader of standard output goes away. */
  closedPipeExitCode: number = EXIT.ok;
  readonly #openLines = new Set<NodeJS.WriteStream>();
  #status = '';
  #timer: NodeJS.Timeout | null = null;
  #isStatusDrawn = false;
  #frame = 0;

  constructor() {
    // With nowhere to report to, the work itself can still be done.
    process.stderr.on('error', () => {});
    process.stdout.on('error', (error: NodeJS.ErrnoException) => {
      this.setStatus(null);
      if (error.code === 'EPIPE') process.exit(this.closedPipeExitCode);
      this.err.line(`error: can't write the output: ${error.message}`, 'red');
      process.exit(EXIT.failed);
    });
  }

  /** Shows what is being waited for, if standard error is a terminal. `null` takes it away. */
  setStatus(status: string | null): void {
    if (status === null) {
      clearInterval(this.#timer ?? undefined);
      this.#timer = null;
      this.#eraseStatus();
    } else if (process.stderr.isTTY && process.env.TERM !== 'dumb') {
      this.#status = status;
      const startedAt = Date.now();
      this.#timer ??= setInterval(() => this.#drawStatus(startedAt), FRAME_MS).unref();
    }
  }

  /** Reports what does not change the exit code. */
  warn(message: string): void {
    this.err.line(`warning: ${message}`, 'yellow');
  }

  /** Reports an error and sets the exit code. The command may go on. */
  fail(message: string, exitCode: number = EXIT.failed): void {
    this.err.line(`error: ${message}`, 'red');
    process.exitCode = exitCode;
  }

  /** Resolves when standard output can take more. */
  async drained(): Promise<void> {
    if (process.stdout.writableNeedDrain) await once(process.stdout, 'drain');
  }

  #outputTo(stream: NodeJS.WriteStream): Output {
    const hasColours = stream.isTTY && stream.hasColors();
    const write = (text: string, style?: Style): void => {
      if (text === '') return;
      this.#eraseStatus();
      const safe = makeSafe(text);
      stream.write(hasColours && style !== undefined ? styleText(style, safe, { validateStream: false }) : safe);
      if (text.endsWith('\n')) this.#openLines.delete(stream);
      else this.#openLines.add(stream);
    };
    const endLine = (): void => write(this.#openLines.has(stream) ? '\n' : '');
    const line = (text: string = '', style?: Style): void => {
      // Both outputs usually end up in one place.
      this.out.endLine();
      endLine();
      write(`${text}\n`, style);
    };
    return { write, line, endLine };
  }

  #drawStatus(startedAt: number): void {
    if ([...this.#openLines].some((stream) => stream.isTTY)) return;
    const seconds = Math.floor((Date.now() - startedAt) / 1000);
    const text = `${SPINNER[this.#frame++ % SPINNER.length]} ${makeSafe(clip(this.#status, 100))} (${seconds} s)`;
    process.stderr.write(ERASE_LINE + WRAP_OFF + text + WRAP_ON);
    this.#isStatusDrawn = true;
  }

  #eraseStatus(): void {
    if (this.#isStatusDrawn) process.stderr.write(ERASE_LINE);
    this.#isStatusDrawn = false;
  }
}
