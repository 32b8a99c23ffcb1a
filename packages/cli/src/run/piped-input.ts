import { isUtf8 } from 'node:buffer';
import { fstatSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { encodingOf } from '@activecli/events/wire';
import { UsageError } from '../exit.js';
import type { Output } from '../terminal/screen.js';
import { isInShellPipeline } from './shell-pipeline.js';

/**
 * What standard input is for:
 * - `asked`: the arguments say to read it.
 * - `given`: a person gave it to the command, with `<` or `|`.
 * - `inherited`: a program or a service opened it, and may never write to it or close it.
 */
export type InputKind = 'asked' | 'given' | 'inherited';

/** Several times what the largest context window holds. */
const MAX_BYTES = 16 * 1024 * 1024;
const FIRST_WAIT_MS = 3000;
const SILENCE_MS = 30_000;

export const HOW_TO_WAIT = 'To wait for it, add - after the prompt. To leave it unread, add </dev/null.';

/** What standard input is when no argument names it; `null` for a terminal or `/dev/null`. */
export function kindOfInput(): InputKind | null {
  const stats = fstatSync(0);
  if (stats.isFile()) return 'given';
  if (stats.isFIFO() || stats.isSocket()) return isInShellPipeline() ? 'given' : 'inherited';
  return null;
}

/** The input's text, or `null` if it was inherited and stays silent. Only input that was asked for may take any time. */
export async function readInput(input: Readable, kind: InputKind, err: Output): Promise<string | null> {
  const bytes = await readBytes(input, kind, err);
  return bytes === null ? null : decode(bytes, err);
}

function readBytes(input: Readable, kind: InputKind, err: Output): Promise<Buffer | null> {
  const chunks: Buffer[] = [];
  let length = 0;
  let firstWait: NodeJS.Timeout | undefined;
  let silence: NodeJS.Timeout | undefined;
  return new Promise<Buffer | null>((resolve, reject) => {
    const refuse = (problem: string): void => {
      input.destroy();
      reject(new UsageError(problem));
    };
    const onFirstWait = (): void => {
      if (kind === 'inherited' && length === 0) resolve(null);
      else err.line('Waiting for standard input to end.', 'dim');
    };
    const onSilence = (): void =>
      refuse(`Standard input has been silent for ${SILENCE_MS / 1000} s, and has not ended. ${HOW_TO_WAIT}`);
    if (kind !== 'asked') {
      firstWait = setTimeout(onFirstWait, FIRST_WAIT_MS);
      silence = setTimeout(onSilence, SILENCE_MS);
    }
    input.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      length += chunk.length;
      silence?.refresh();
      if (length > MAX_BYTES)
        refuse(`Standard input is larger than ${MAX_BYTES / 2 ** 20} MiB. Save it, and name the file in the prompt.`);
    });
    input.on('end', () => resolve(Buffer.concat(chunks)));
    input.on('error', (error) => refuse(`Standard input can't be read: ${error.message}`));
  }).finally(() => {
    clearTimeout(firstWait);
    clearTimeout(silence);
  });
}

/** Stray bytes are let through, since one file in another encoding is common in a diff. */
function decode(bytes: Buffer, err: Output): string {
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes);
  if (text.includes('\0')) {
    throw new UsageError(
      'Standard input is not text: it holds NUL bytes. Send UTF-8, or UTF-16 with a byte order mark.',
    );
  }
  const stray = text.indexOf('\ufffd');
  if (stray !== -1 && encodingOf(bytes) === 'utf-8' && !isUtf8(bytes)) {
    const line = text.slice(0, stray).split('\n').length;
    const problem = `standard input is not all UTF-8, first on line ${line}`;
    err.line(`warning: ${problem}. Such bytes are sent as \ufffd. Convert the text with iconv.`, 'yellow');
  }
  return text;
}
