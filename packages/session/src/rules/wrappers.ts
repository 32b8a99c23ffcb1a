import type { Invocation } from '../workspace/shell-line.js';
import { ANY_WORDS, isKnown, knownWord, mayBe, type ShellWord } from '../workspace/shell-word.js';

/** What a command hands on to be run: another command, or a script for a shell. */
export type Inner = Invocation | { readonly script: ShellWord };

/** How a program that runs its arguments takes its own. */
interface Wrapper {
  /** The short options that take a value. Any long one may. */
  readonly valued?: string;
  /** How many words of its own come before the command. */
  readonly operands?: number;
  /** Matches the option whose value is a script. */
  readonly script?: RegExp;
  /** Whether it joins the words, and gives them to a shell. */
  readonly joins?: boolean;
  /** Matches the options with which it starts a shell, if it gets no command. */
  readonly shell?: RegExp;
}

const SCRIPT_OPTION = /^(-[a-zA-Z]*c|--(session-)?command=?)/;
const BARE = 'builtin busybox catchsegv chronic nocorrect noglob nohup setsid unbuffer - coproc command valgrind';

const WRAPPERS: ReadonlyMap<string, Wrapper> = new Map<string, Wrapper>([
  ...BARE.split(' ').map((name): [string, Wrapper] => [name, {}]),
  ['caffeinate', { valued: 'tw' }],
  ['chroot', { operands: 1 }],
  ['chrt', { operands: 1 }],
  ['doas', { valued: 'aCu', shell: /^-\w*s/ }],
  ['env', { valued: 'aCPSu', script: /^(-[iv0]*S|--s[a-z-]*=?)/ }],
  ['eval', { joins: true }],
  ['exec', { valued: 'a' }],
  ['fakeroot', { valued: 'bils' }],
  ['flock', { valued: 'Ew', operands: 1, script: SCRIPT_OPTION }],
  ['ionice', { valued: 'cnpPu' }],
  ['ltrace', { valued: 'aeopsu' }],
  ['nice', { valued: 'n' }],
  ['nsenter', { valued: 'tSG' }],
  ['parallel', { valued: 'aIjnNS', joins: true }],
  ['prlimit', { valued: 'op' }],
  ['repeat', { operands: 1 }],
  ['runuser', { valued: 'gGsu', script: SCRIPT_OPTION }],
  ['script', { valued: 'BEImoOT', operands: 1, script: SCRIPT_OPTION }],
  ['setpriv', {}],
  ['ssh', { valued: 'BbcDEeFIiJLlmOopQRSWw', operands: 1, joins: true }],
  ['stdbuf', { valued: 'eio' }],
  ['strace', { valued: 'abeEIoOpPsSuX' }],
  ['su', { valued: 'gGs', operands: 1, script: SCRIPT_OPTION, shell: /^/ }],
  ['sudo', { valued: 'aCcDghpRrTtUu', shell: /^(-\w*[is]|--(shell|login))/ }],
  ['taskset', { operands: 1 }],
  ['time', { valued: 'fo' }],
  ['timeout', { valued: 'ks', operands: 1 }],
  ['unshare', { valued: 'GRSw' }],
  ['watch', { valued: 'nq', joins: true }],
  ['xargs', { valued: 'adEIJLnPRsS' }],
  ['xvfb-run', { valued: 'efnpsw' }],
]);

/** These run a project's own tools. A deny rule sees into them, but an allow rule for one covers what it runs. */
const RUNNERS: ReadonlyMap<string, Wrapper> = new Map<string, Wrapper>([
  ...['npx', 'pnpx', 'bunx', 'uvx', 'npm exec', 'npm x', 'pnpm exec', 'pnpm dlx', 'yarn exec', 'yarn dlx'].map(
    (name): [string, Wrapper] => [name, { valued: 'pw', script: /^(-c|--call=?)/ }],
  ),
  ...['uv run', 'poetry run', 'pipenv run', 'pipx run', 'conda run', 'bundle exec', 'python -m', 'python3 -m'].map(
    (name): [string, Wrapper] => [name, { valued: 'np' }],
  ),
  ['corepack', {}],
  ['cross-env', {}],
  ['direnv exec', { operands: 1 }],
  ['docker exec', { valued: 'euw', operands: 1 }],
]);

const SHELLS = /^(r?bash|[dm]?[ak]?sh|zsh|fish|t?csh|pwsh|powershell)$/;
const FIND_ACTIONS = ['-exec', '-execdir', '-ok', '-okdir'];
const STREAM = /^(-$|\/dev\/|\/proc\/)/;
const UNKNOWN: Inner = { script: ANY_WORDS };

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
    case 'hash':
    case 'enable':
    case 'mapfile':
    case 'readarray':
    case 'compgen':
      return has(/^-\w*[pfCW]/) ? [UNKNOWN] : [];
    case 'git':
      return has(/^(--config-env=)?alias\.[^=]*=/i) ? [UNKNOWN] : [];
    case 'command':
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

/** Where an option may or may not take the next word, both readings are given. */
function wrapped(wrapper: Wrapper, args: readonly ShellWord[], input: ShellWord | undefined): Inner[] {
  const { valued = '', operands = 0, script, joins, shell } = wrapper;
  const inner: Inner[] = [];
  // Each place that the program may have come to, with the count of its own words that are still to come.
  const places = new Map([[`0 ${operands}`, [0, operands] as const]]);
  for (const [index, left] of places.values()) {
    const goTo = (step: number, count: number = left): unknown =>
      places.set(`${index + step} ${count}`, [index + step, count]);
    const word = args[index];
    if (word === undefined) {
      if (shell && (args.length === 0 ? shell.test('') : args.some(({ text }) => shell.test(text))))
        inner.push({ script: input ?? ANY_WORDS });
      continue;
    }
    const option = script?.exec(word.start)?.[0];
    if (word.becomes === 'any' || word.becomes === 'names')
      inner.push(joins ? { script: joined(args.slice(index)) } : { words: args.slice(index), input });
    else if (option !== undefined) {
      const rest =
        option === word.text
          ? args.slice(index + 1)
          : [{ ...word, text: word.text.slice(option.length) }, ...args.slice(index + 1)];
      inner.push({ script: joined(rest) });
    } else if (word.start.startsWith('-')) {
      const isLong = /^--[^=]+$/.test(word.text);
      const at = word.text.startsWith('--') ? -1 : [...word.text].findIndex((letter) => valued.includes(letter));
      const takesNext = at === word.text.length - 1;
      if (!takesNext) goTo(1);
      if (takesNext || isLong || !isKnown(word)) {
        goTo(2);
        if (args[index + 1]?.becomes === 'any') inner.push(UNKNOWN);
      }
    } else if (left > 0) goTo(1, left - 1);
    else if (!joins && /^[^=/]+=/.test(word.start)) goTo(1);
    else inner.push(joins ? { script: joined(args.slice(index)) } : { words: args.slice(index), input });
    if (inner.length > 16) return [...inner, UNKNOWN];
  }
  return inner;
}

function joined(words: readonly ShellWord[]): ShellWord {
  const text = words.map((word) => word.text).join(' ');
  return words.every(isKnown) ? knownWord(text) : { ...ANY_WORDS, text };
}

/** The arguments of `xargs`, of which those that hold the mark of `-I` are filled from its input. */
function withInput(args: readonly ShellWord[]): ShellWord[] {
  const at = args.findIndex(({ text }) => /^(-[0prtx]*[IiJ]|--replace)/.test(text));
  const [, option = '', joinedMark = ''] = /^(-[0prtx]*[IiJ]|--replace=?)(.*)/s.exec(args[at]?.text ?? '') ?? [];
  const isNext = joinedMark === '' && /[IJ]$/.test(option);
  const mark = isNext ? args[at + 1] : knownWord(joinedMark || '{}');
  const filled = args.map((word, index) =>
    at === -1 || index <= at + Number(isNext) ? word : fill(word, mark ?? ANY_WORDS),
  );
  // With no command it only echoes.
  return args.every(({ text }) => /^(-|\d+$)/.test(text)) ? [...filled, knownWord('echo')] : filled;
}

function fill(word: ShellWord, mark: ShellWord): ShellWord {
  if (isKnown(mark) && !word.text.includes(mark.text)) return word;
  if (!isKnown(mark) || !isKnown(word)) return { ...ANY_WORDS, text: word.text };
  const pieces = word.text.split(mark.text);
  return { text: word.text, becomes: 'one', start: pieces[0] ?? '', end: pieces.at(-1) ?? '' };
}

function runByShell(args: readonly ShellWord[], input: ShellWord | undefined): Inner[] {
  let source: 'file' | 'argument' | 'input' = 'file';
  let index = 0;
  for (let word = args[0]; word !== undefined && /^[-+]/.test(word.start); word = args[++index]) {
    if (!isKnown(word)) return [UNKNOWN];
    if (/^--(version|help)$/.test(word.text)) return [];
    if (/^([-+][a-zA-Z]*c|--?[cC]ommand$)/.test(word.text)) source = 'argument';
    else if (source === 'file' && /^-[a-zA-Z]*s/.test(word.text)) source = 'input';
    const values = /^--(rcfile|init-file)$/.test(word.text)
      ? 1
      : /^[-+][a-zA-Z]+$/.test(word.text) && !/^-command$/i.test(word.text)
        ? word.text.replace(/[^oO]/g, '').length
        : 0;
    if (args.slice(index + 1, index + 1 + values).some((value) => !isKnown(value))) return [UNKNOWN];
    index += values;
  }
  const rest = args.slice(index);
  if (source === 'argument') return rest.slice(0, 1).map((script) => ({ script }));
  return runFromFile(source === 'input' ? [] : rest, input);
}

/** A script in a file counts as a program of that name. One from a pipe can't be known. */
function runFromFile(words: readonly ShellWord[], input: ShellWord | undefined): Inner[] {
  const [file] = words;
  if (file === undefined || /^(-|\/dev\/stdin)$/.test(file.text)) return [{ script: input ?? ANY_WORDS }];
  return STREAM.test(file.start) ? [UNKNOWN] : [{ words, input }];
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
