import { isKnown, knownWord, type ShellWord } from '../workspace/shell-word.js';
import { operandsOf } from './programs.js';

const ALWAYS_RECURSIVE = /^(rg|ag|ack|rgrep|ugrep)$/;
/** The options with which grep goes into folders. */
const RECURSES = /^(-[a-zA-Z]*[rRd]|--(rec|der|dir))/;
/** The options that invert a search, show every line, or give the pattern in another way. */
const HIDES_PATTERN = /^(-[a-zA-Z]*[vLfe]|--(inv|passthr|file|reg|pre))/;
/** The options that may take the next word in one of these programs, so that the first operand is no pattern. */
const MAY_TAKE_VALUE = /^(-[a-zA-Z]*[ABCDdEgjMmrTt]|--[^=]+)$/;
/** The options with which a search may go beyond the folders that it seems to name: by a link, or since it names none. */
const MAY_WIDEN = /^(-[a-zA-Z]*[ABCDdEegjLMmRTt]|--[^=]+)$/;

/** Where a search of folders may look, and for what, when its options are not all known. `null` for any other command. */
export function looseSearchOf(
  program: string,
  args: readonly ShellWord[],
): { places: ShellWord[]; patterns: string[] } | null {
  const has = (option: RegExp): boolean => args.some(({ text }) => option.test(text));
  const start = program === 'git' ? args.findIndex(({ text }) => text === 'grep') + 1 : 0;
  const isRecursiveGrep = /^[ef]?grep$/.test(program) && has(RECURSES);
  if (!isRecursiveGrep && start === 0 && !ALWAYS_RECURSIVE.test(program)) return null;
  const operands = operandsOf(args.slice(start));
  const here = operands.length > 1 && !has(MAY_WIDEN) ? [] : [knownWord('.')];
  if (has(HIDES_PATTERN)) return { places: [...operands, ...here], patterns: [''] };
  // A last `.` is the folder. As a pattern it would match every line.
  const beforeFolder =
    operands.length > 1 && /^\.+\/?$/.test(operands.at(-1)?.text ?? '') ? operands.slice(0, -1) : operands;
  const candidates = has(MAY_TAKE_VALUE) ? beforeFolder : operands.slice(0, 1);
  const patterns = candidates.map((word) => (isKnown(word) ? word.text : ''));
  return { places: [...operands.slice(1), ...here], patterns: patterns.length > 0 ? patterns : [''] };
}

/** The globs of `--include`, `--exclude` and ripgrep's `-g`, with `!` before those that exclude. */
export function filtersOf(program: string, texts: readonly string[]): string[] {
  if (texts.includes('--') || texts.includes('-e')) return [];
  const option = program === 'rg' ? /^(-g|--i?glob=?)(.*)/s : /^(--(?:in|ex)clude(?:=|$))(.*)/s;
  return texts.flatMap((text, index) => {
    const [, name, value] = option.exec(text) ?? [];
    // One that hides among other short options is not understood, and so none of them counts.
    if (name === undefined) return program === 'rg' && /^-[^-]+g/.test(text) ? '' : [];
    return `${name.startsWith('--ex') ? '!' : ''}${value || texts[index + 1]}`;
  });
}
