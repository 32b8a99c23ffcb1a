import { ANY_WORDS, isKnown, type ShellWord } from '../workspace/shell-word.js';
import { type Inner, UNKNOWN } from './programs.js';

export const SHELLS: RegExp = /^(sh|r?bash|d?ash|m?ksh|zsh|fish|t?csh|pwsh|powershell)$/;
/** `-c`, also among other letters, and the long forms of fish and PowerShell. */
const SCRIPT_FOLLOWS = /^([-+][a-zA-Z]*c|--?[cC]ommand$)/;
const IS_STREAM = /^\/(dev|proc)\//;

/** What a shell runs: the argument of `-c`, its input, or a file. */
export function runByShell(args: readonly ShellWord[], input: ShellWord | undefined): Inner[] {
  let source: 'file' | 'argument' | 'input' = 'file';
  let index = 0;
  for (let word = args[0]; word !== undefined && /^[-+]/.test(word.start); word = args[++index]) {
    if (!isKnown(word)) return [UNKNOWN];
    if (/^--(version|help)$/.test(word.text)) return [];
    if (SCRIPT_FOLLOWS.test(word.text)) source = 'argument';
    else if (source === 'file' && /^-[a-zA-Z]*s/.test(word.text)) source = 'input';
    const values = valuesOf(word.text);
    if (args.slice(index + 1, index + 1 + values).some((value) => !isKnown(value))) return [UNKNOWN];
    index += values;
  }
  const rest = args.slice(index);
  if (source === 'argument') return rest.slice(0, 1).map((script) => ({ script }));
  return runFromFile(source === 'input' ? [] : rest, input);
}

/** A script in a file counts as a program of that name. One from a pipe can't be known. */
export function runFromFile(words: readonly ShellWord[], input: ShellWord | undefined): Inner[] {
  const [file] = words;
  if (file === undefined || /^(-|\/dev\/stdin)$/.test(file.text)) return [{ script: input ?? ANY_WORDS }];
  return IS_STREAM.test(file.start) ? [UNKNOWN] : [{ words, input }];
}

/** How many of the next words an option of a shell takes: one for each `o`, as in `-euo pipefail`. */
function valuesOf(option: string): number {
  if (/^--(rcfile|init-file)$/.test(option)) return 1;
  return /^(--|-command$)/i.test(option) ? 0 : option.replace(/[^oO]/g, '').length;
}
