import { fstatSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import type { JsonObject } from '@activecli/events';
import { readLogFile } from '@activecli/events/node';
import { UsageError } from '../exit.js';
import type { Screen } from '../terminal/screen.js';

const STANDARD_INPUT = '-';

/** The prompt: the argument, standard input, or the first followed by the second. */
export async function readPrompt(words: readonly string[], screen: Screen): Promise<string> {
  const [argument, ...others] = words.filter((word) => word !== STANDARD_INPUT);
  if (others.length > 0) throw new UsageError('There are too many arguments. Put the prompt in quotes.');
  const readsInput = words.includes(STANDARD_INPUT) || (argument === undefined && !process.stdin.isTTY);
  const piped = readsInput ? await text(process.stdin) : '';
  const parts = [argument ?? '', piped].filter((part) => part.trim() !== '');
  if (parts.length === 0) throw new UsageError('There is no prompt. Give one as an argument, or on standard input.');
  if (!readsInput) warnOfUnreadInput(screen);
  else if (parts.length === 1 && piped.trim() === '') screen.err.line('warning: standard input is empty.', 'yellow');
  return parts.join('\n\n');
}

/** The JSON Schema in a file. The log reader takes JSON in every encoding that editors and shells save. */
export async function readSchema(path: string): Promise<JsonObject> {
  const objects: JsonObject[] = [];
  const notJson = (where: string): never => {
    throw new UsageError(`--schema: ${path} is not one JSON object${where}.`);
  };
  try {
    for await (const { raw } of readLogFile(path, { onSkipped: ({ line }) => notJson(` (see line ${line})`) }))
      objects.push(raw);
  } catch (error) {
    throw error instanceof UsageError ? error : new UsageError(`--schema: ${(error as Error).message}`);
  }
  return objects.length === 1 && objects[0] !== undefined ? objects[0] : notJson('');
}

/** A pipe or a file is left unread, since a shell loop around this command may be reading it too. */
function warnOfUnreadInput(screen: Screen): void {
  const warn = (): void =>
    screen.err.line('warning: standard input is not read. To send it too, add - after the prompt.', 'yellow');
  const input = fstatSync(0);
  if (input.isFIFO() || (input.isFile() && input.size > 0)) warn();
  // A program that starts this one gives it a socket, whether or not it has anything to send.
  else if (input.isSocket())
    process.stdin
      .once('data', warn)
      .on('error', () => {})
      .unref?.();
}
