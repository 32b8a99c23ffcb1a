import type { Reading } from './searches.js';
import { parseShellLine } from './shell-line.js';

/** How a program that only reads takes its arguments. A flag that is not listed may run or write something. */
interface Program {
  /** Matches the flags that stand alone. */
  readonly flags: RegExp;
  /** Matches the flags that take a value which is no path. */
  readonly valued?: RegExp;
}

const COUNTS: Program = { flags: /^-(\d+|[qv])$/, valued: /^(-[nc]|--(lines|bytes))$/ };

const PROGRAMS: ReadonlyMap<string, Program> = new Map([
  ['cat', { flags: /^-[AbEnsTv]$/ }],
  ['head', COUNTS],
  ['tail', COUNTS],
  ['nl', { flags: /^$/, valued: /^-[bnsvw]$/ }],
  ['wc', { flags: /^-[clLmw]$/ }],
  ['sort', { flags: /^-[fhnruV]$/, valued: /^-[kt]$/ }],
  ['cut', { flags: /^$/, valued: /^-[cdf]$/ }],
  ['pwd', { flags: /^-[LP]$/ }],
  ['ls', { flags: /^-[1aAdFhilprRsSt]$/ }],
  ['sed', { flags: /^-n$/ }],
  [
    'grep',
    {
      flags: /^(-[acEFhHiIlLnoqrsvwx]|--(line-number|ignore-case|recursive))$/,
      valued: /^(-[ABCem]|--(include|exclude|exclude-dir|color))$/,
    },
  ],
  [
    'rg',
    {
      flags:
        /^(-[acFHiIlnNoqsSuvwx.]|--(files|files-with-matches|hidden|no-ignore|line-number|no-heading|heading|ignore-case|smart-case|fixed-strings|count))$/,
      valued: /^(-[ABCegmtT]|--(glob|type|max-count|max-depth|context|color|sort))$/,
    },
  ],
]);

const FIND_TESTS = /^(-(i?name|i?path|type|maxdepth|mindepth|size|mtime|mmin))$/;
const FIND_OPERATORS = /^(-(o|or|a|and|not|print|prune|empty)|[()!])$/;

/**
 * What a shell command reads, if that is all that it does; otherwise `null`. Its paths start at the command's own folder.
 * Only a short list of programs and flags counts, since `rg --pre` and `find -exec` run other programs.
 */
export async function readingsOf(line: string): Promise<Reading[] | null> {
  const parsed = await parseShellLine(line);
  if (parsed === null || !parsed.isPlain || parsed.commands.length === 0) return null;
  const readings = parsed.commands.map(readingOf);
  return readings.every((reading) => reading !== null) ? readings : null;
}

/** What one command reads, if that is all that it does. */
export function readingOf([name = '', ...words]: readonly string[]): Reading | null {
  if (name === 'echo' || name === 'true') return { paths: [] };
  if (name === 'find') return readingOfFind(words);
  const program = PROGRAMS.get(name);
  const parsed = program === undefined ? null : parseArguments(program, words);
  if (parsed === null) return null;
  const { flags, operands } = parsed;
  if (name === 'sed') {
    const [script = '', ...paths] = operands;
    return /^((\d+|\$)(,(\d+|\$))?p;?)+$/.test(script) ? { paths } : null;
  }
  if (name !== 'grep' && name !== 'rg') return { paths: operands };
  if (flags.has('--files')) return { paths: operands };
  const patterns = flags.get('-e') ?? operands.splice(0, 1);
  if (name === 'grep' && !flags.has('-r') && !flags.has('--recursive')) return { paths: operands };
  const showsAnyLine = flags.has('-v') || flags.has('-L');
  return { paths: operands.length > 0 ? operands : ['.'], patterns: showsAnyLine ? [''] : patterns };
}

function readingOfFind(words: readonly string[]): Reading | null {
  const start = words.findIndex((word) => /^[-(!]/.test(word));
  for (let index = start; index !== -1 && index < words.length; index++) {
    if (FIND_TESTS.test(words[index] ?? '')) index++;
    else if (!FIND_OPERATORS.test(words[index] ?? '')) return null;
  }
  return { paths: start === -1 ? words : words.slice(0, start) };
}

/** Each flag with its values, and the other words. `null` for a flag that the program is not known to take. */
function parseArguments(
  { flags: alone, valued = /^$/ }: Program,
  words: readonly string[],
): { flags: Map<string, string[]>; operands: string[] } | null {
  const [flags, operands, rest] = [new Map<string, string[]>(), [] as string[], [...words]];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (word === '--') operands.push(...rest.splice(0));
    else if (!word.startsWith('-')) operands.push(word);
    else if (alone.test(word)) flags.set(word, []);
    else {
      const [, flag = '', joined = ''] = /^(--[^=]*)=(.+)$/s.exec(word) ?? /^(--.*|-.)(.*)$/s.exec(word) ?? [];
      // Some programs take a long flag's value only after `=`, so that a word after it is an operand.
      if (flag === '--color' && joined === '') return null;
      if (flag !== '' && valued.test(flag))
        flags.set(flag, [...(flags.get(flag) ?? []), joined || (rest.shift() ?? '')]);
      else if (flag.length !== 2 || joined.startsWith('-') || !alone.test(flag)) return null;
      else {
        flags.set(flag, []);
        rest.unshift(`-${joined}`);
      }
    }
  }
  return { flags, operands };
}
