import { openSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { ReadStream } from 'node:tty';

const TYPE_AHEAD_MS = 100;
const CTRL_C = 0x03;

/** The keyboard of the person who sees standard error, or `null` if there is nobody. */
export function openKeyboard(): ReadStream | null {
  if (!process.stderr.isTTY) return null;
  if (process.stdin.isTTY) return process.stdin;
  try {
    return new ReadStream(openSync('/dev/tty', 'r'));
  } catch {
    return null;
  }
}

/** An open terminal keeps the process alive, and takes keys that are meant for the shell. */
export function closeKeyboard(keyboard: ReadStream): void {
  if (keyboard !== process.stdin) keyboard.destroy();
}

/** Drops what was typed before a question was there to be read, so that it can't answer it. */
export async function dropTypeAhead(keyboard: ReadStream): Promise<void> {
  const watch = (keys: Buffer): void => {
    if (keys.includes(CTRL_C)) process.emit('SIGINT');
  };
  keyboard.setRawMode(true).on('data', watch).resume();
  await setTimeout(TYPE_AHEAD_MS);
  keyboard.off('data', watch).pause().setRawMode(false);
}

/** One line from the keyboard; `null` after Ctrl-D, or once the signal aborts. */
export function readLine(keyboard: ReadStream, prompt: string, signal: AbortSignal): Promise<string | null> {
  if (signal.aborted) return Promise.resolve(null);
  return new Promise((resolve) => {
    let answer: string | null = null;
    const reader = createInterface({ input: keyboard, output: process.stderr, prompt, signal });
    reader.once('line', (line: string) => {
      answer = line.trim();
      reader.close();
    });
    // In raw mode Ctrl-C is a key, and sends no signal.
    reader.once('SIGINT', () => {
      reader.close();
      process.emit('SIGINT');
    });
    reader.once('close', () => {
      if (answer === null) process.stderr.write('\n');
      resolve(answer);
    });
    reader.prompt();
  });
}
