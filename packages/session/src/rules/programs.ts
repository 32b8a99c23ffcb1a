import type { Invocation } from '../workspace/shell-line.js';
import { ANY_WORDS, isKnown, type ShellWord } from '../workspace/shell-word.js';

/** What a command hands on to be run: another command, or a script for a shell. */
export type Inner = Invocation | { readonly script: ShellWord };

/** A command that only a run would tell. */
export const UNKNOWN: Inner = { script: ANY_WORDS };

/** A program's name without what may differ for the same program: its folder, its case and a Windows ending. */
export function programOf(name: string): string {
  const base = name.slice(Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1);
  // zsh takes `=git` for the path of git.
  return base.toLowerCase().replace(/^=|\.(exe|cmd|bat|com)$/g, '');
}

/** The program that a command's first word names; `null` if only a run would tell. */
export function programIn(word: ShellWord | undefined): string | null {
  if (word === undefined) return '';
  return isKnown(word) || (word.becomes === 'one' && word.end.includes('/')) ? programOf(word.end) : null;
}

/** The arguments that are no options. An option's value is among them. */
export function operandsOf(args: readonly ShellWord[]): ShellWord[] {
  const end = args.findIndex(({ text }) => text === '--');
  return args.filter(({ start }, index) => (end !== -1 && index > end) || !/^-./s.test(start));
}
