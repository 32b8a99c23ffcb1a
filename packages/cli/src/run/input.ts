import { fstatSync } from 'node:fs';
import { UsageError } from '../exit.js';
import { STANDARD_INPUT } from '../log/sources.js';
import type { Output, Screen } from '../terminal/screen.js';
import { HOW_TO_WAIT, type InputKind, kindOfInput, readInput } from './piped-input.js';

/** What `run` sends. */
export interface Prompt {
  readonly text: string;
  /** Aborts if standard input was given up as idle, and then brings text after all. Its reason is the error. */
  readonly lateInput: AbortSignal;
}

/** The prompt: the argument, standard input, or the first followed by the second. */
export async function readPrompt(words: readonly string[], { err }: Screen): Promise<Prompt> {
  const [argument, ...others] = words.filter((word) => word !== STANDARD_INPUT);
  if (others.length > 0) throw new UsageError('There are too many arguments. Put the prompt in quotes.');
  const isAsked = words.includes(STANDARD_INPUT) || (!argument?.trim() && !process.stdin.isTTY);
  const kind = isAsked ? 'asked' : kindOfInput();
  const piped = kind === null ? '' : await readInput(process.stdin, kind, err);
  const parts = [argument ?? '', piped ?? ''].filter((part) => part.trim() !== '');
  if (parts.length === 0) throw new UsageError('There is no prompt. Give one as an argument, or on standard input.');
  if (kind !== null && piped?.trim() === '') objectToEmptyInput(kind, err);
  return { text: parts.join('\n\n'), lateInput: piped === null ? watchIdleInput(err) : new AbortController().signal };
}

function objectToEmptyInput(kind: InputKind, err: Output): void {
  if (kind !== 'inherited') {
    const advice = kind === 'asked' ? 'leave out the -' : 'add </dev/null';
    throw new UsageError(`Standard input is empty, so nothing was sent. To send the words alone, ${advice}.`);
  }
  // A Node program that starts this one gives it a socket, whether or not it has anything to send.
  if (fstatSync(0).isFIFO()) err.line('warning: standard input is empty, so the words go alone.', 'yellow');
}

function watchIdleInput(err: Output): AbortSignal {
  const late = new AbortController();
  err.line(`warning: standard input is open and silent, so the words go alone. ${HOW_TO_WAIT}`, 'yellow');
  process.stdin.unref().once('data', () => {
    process.stdin.destroy();
    late.abort(new Error(`Text came on standard input after the prompt was sent without it. ${HOW_TO_WAIT}`));
  });
  return late.signal;
}
