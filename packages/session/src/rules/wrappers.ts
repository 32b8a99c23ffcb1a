import type { Invocation } from '../workspace/shell-line.js';
import { ANY_WORDS, isKnown, knownWord, mayBe, type ShellWord } from '../workspace/shell-word.js';
import { type Inner, programIn, UNKNOWN } from './programs.js';
import { runByShell, runFromFile, SHELLS } from './shells.js';
import { RUNNERS, WRAPPERS, type Wrapper } from './wrapper-table.js';

const FIND_ACTIONS = ['-exec', '-execdir', '-ok', '-okdir'];
/** Past this many readings of a wrapper's options, its command counts as unknown. */
const MAX_READINGS = 16;
/** The option of `xargs` that names a mark for its input, and the mark if it is joined on. */
const MARK_OPTION = /^(-[0prtx]*[IiJ]|--replace=?)(.*)/s;

/** What a command may hand on to be run. `isOwn` says that this is a part of the program's own work. */
export function innerOf({ words, input }: Invocation): { inner: Inner[]; isOwn: boolean } {
  const program = programIn(words[0]) ?? '';
  const args = words.slice(1);
  const name = RUNNERS.has(program) ? program : `${program} ${args[0]?.text}`;
  const runner = RUNNERS.get(name);
  if (runner) return { inner: wrapped(runner, name === program ? args : args.slice(1), input), isOwn: true };
  const inner = SHELLS.test(program) ? runByShell(args, input) : runBy(program, args, input);
  const isScriptFile =
    (SHELLS.test(program) || program === 'source' || program === '.') && inner.every((each) => 'words' in each);
  return { inner, isOwn: isScriptFile };
}

function runBy(program: string, args: readonly ShellWord[], input: ShellWord | undefined): Inner[] {
  const has = (option: RegExp): boolean => args.some((word) => option.test(word.text));
  switch (program) {
    case 'find':
      return runByFind(args);
    case 'source':
    case '.':
      return runFromFile(args[0]?.text === '--' ? args.slice(1) : args, input);
    case 'trap':
      return args
        .filter(({ text }) => !/^-[-lp]?$/.test(text))
        .slice(0, 1)
        .map((script) => ({ script }));
    case 'alias':
      return args.some((word) => !isKnown(word) || word.text.includes('=')) ? [UNKNOWN] : [];
    // With these options, they bind a name to another program or take a script.
    case 'hash':
    case 'enable':
    case 'mapfile':
    case 'readarray':
    case 'compgen':
      return has(/^-\w*[pfCW]/) ? [UNKNOWN] : [];
    case 'git':
      return has(/^(--config-env=)?alias\.[^=]*=/i) ? [UNKNOWN] : [];
    case 'command':
      // With -v it only looks the name up.
      return /^-p?[vV]/.test(args[0]?.text ?? '') ? [] : wrapped({}, args, input);
    case 'xargs':
    case 'parallel':
      return wrapped(WRAPPERS.get(program) ?? {}, [...withInput(args), ANY_WORDS], undefined);
    default: {
      const wrapper = WRAPPERS.get(program);
      return wrapper === undefined ? [] : wrapped(wrapper, args, input);
    }
  }
}

/** What a wrapper runs. Where an option may or may not take the next word, both readings are given. */
function wrapped(wrapper: Wrapper, args: readonly ShellWord[], input: ShellWord | undefined): Inner[] {
  const { valued = '', operands = 0, script, joins, shell } = wrapper;
  const commandAt = (index: number): Inner =>
    joins ? { script: joined(args.slice(index)) } : { words: args.slice(index), input };
  const inner: Inner[] = [];
  // Each word that the program may have come to, with the count of its own operands that are still to come.
  const places = new Map<string, { index: number; left: number }>();
  const goTo = (index: number, left: number): unknown => places.set(`${index} ${left}`, { index, left });
  goTo(0, operands);
  for (const { index, left } of places.values()) {
    const word = args[index];
    const scriptOption = word && script?.exec(word.start)?.[0];
    if (word === undefined) {
      const startsShell = shell?.test('') || args.some(({ text }) => shell?.test(text));
      if (startsShell) inner.push({ script: input ?? ANY_WORDS });
    } else if (word.becomes === 'any' || word.becomes === 'names') {
      inner.push(commandAt(index));
    } else if (scriptOption !== undefined) {
      const joinedOn = { ...word, text: word.text.slice(scriptOption.length) };
      inner.push({ script: joined([joinedOn, ...args.slice(index + 1)]) });
    } else if (word.start.startsWith('-')) {
      const counts = valueCountsOf(word, valued);
      for (const count of counts) goTo(index + 1 + count, left);
      if (counts.includes(1) && args[index + 1]?.becomes === 'any') inner.push(UNKNOWN);
    } else if (left > 0) goTo(index + 1, left - 1);
    else if (!joins && isAssignment(word)) goTo(index + 1, left);
    else inner.push(commandAt(index));
    if (inner.length > MAX_READINGS) return [...inner, UNKNOWN];
  }
  return inner;
}

/** How many of the next words an option may take. A short one takes none if its value is joined on. */
function valueCountsOf(option: ShellWord, valued: string): number[] {
  const { text } = option;
  if (!isKnown(option) || /^--[^=]+$/.test(text)) return [0, 1];
  const first = text.startsWith('--') ? -1 : [...text].findIndex((letter) => valued.includes(letter));
  return [first === text.length - 1 ? 1 : 0];
}

function isAssignment({ start }: ShellWord): boolean {
  return /^[^=/]+=/.test(start);
}

function joined(words: readonly ShellWord[]): ShellWord {
  const text = words.map((word) => word.text).join(' ');
  return words.every(isKnown) ? knownWord(text) : { ...ANY_WORDS, text };
}

/** The arguments of `xargs`, of which those that hold the mark of `-I` are filled from its input. */
function withInput(args: readonly ShellWord[]): ShellWord[] {
  const at = args.findIndex(({ text }) => MARK_OPTION.test(text));
  const [, option = '', joinedMark = ''] = MARK_OPTION.exec(args[at]?.text ?? '') ?? [];
  const isNext = joinedMark === '' && /[IJ]$/.test(option);
  const mark = isNext ? args[at + 1] : knownWord(joinedMark || '{}');
  const filled = args.map((word, index) =>
    at === -1 || index <= at + Number(isNext) ? word : fill(word, mark ?? ANY_WORDS),
  );
  // With no command it only echoes.
  return args.every(({ text }) => /^(-|\d+$)/.test(text)) ? [...filled, knownWord('echo')] : filled;
}

/** A word in which `xargs` or `find` puts something unknown in place of a mark. */
function fill(word: ShellWord, mark: ShellWord): ShellWord {
  if (isKnown(mark) && !word.text.includes(mark.text)) return word;
  if (!isKnown(mark) || !isKnown(word)) return { ...ANY_WORDS, text: word.text };
  const pieces = word.text.split(mark.text);
  return { text: word.text, becomes: 'one', start: pieces[0] ?? '', end: pieces.at(-1) ?? '' };
}

function runByFind(args: readonly ShellWord[]): Inner[] {
  const isEnd = (at: number): boolean =>
    args[at]?.text === ';' || (args[at]?.text === '+' && args[at - 1]?.text === '{}');
  const lastEnd = args.findLastIndex((_, at) => isEnd(at));
  const inner: Inner[] = [];
  for (let index = 0; index < args.length; index++) {
    const word = args[index] ?? ANY_WORDS;
    if (!FIND_ACTIONS.some((action) => mayBe(word, action))) continue;
    if (isKnown(word)) {
      const words: ShellWord[] = [];
      while (++index < args.length && !isEnd(index)) words.push(fill(args[index] ?? ANY_WORDS, knownWord('{}')));
      inner.push({ words });
    } else if (word.becomes === 'any' || (index < lastEnd && !args[index + 1]?.start.startsWith('-'))) {
      // One unknown word can begin an action, but can't also end it.
      inner.push(UNKNOWN);
    }
  }
  return inner;
}
