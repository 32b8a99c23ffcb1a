import { readingOf } from '../workspace/read-only-command.js';
import { isKnown, knownWord, type ShellWord } from '../workspace/shell-word.js';
import type { CommandLine, Step } from './command-line.js';
import { type FileUse, searchOf } from './file-uses.js';
import { operandsOf, programIn } from './programs.js';
import { filtersOf, looseSearchOf } from './shell-searches.js';

const MAX_FOLDERS = 16;

/** These show no line of a file that they name. */
const SHOWS_NO_LINES =
  /^(echo|printf|true|false|:|test|\[|cd|pushd|pwd|ls|find|tree|stat|du|touch|rm|rmdir|unlink|mkdir|chmod|chown|tee|basename|dirname|realpath|readlink|which|export)?$/;
const SHOWS_LINES =
  /^(cat|tac|head|tail|less|more|nl|sort|uniq|cut|paste|rev|fold|base64|xxd|od|hexdump|strings|diff|[ef]?grep|rg|ag|ack|sed|awk)$/;
/** The first operand of these is a pattern or a script. */
const TAKES_SCRIPT = /^([ef]?grep|rg|ag|ack|sed|awk)$/;
const CHANGES_OPERANDS = /^(rm|rmdir|unlink|shred|mv|tee|touch|truncate|chmod|chown)$/;
const CHANGES_LAST_OPERAND = /^(cp|mv|install|ln|rsync)$/;
/** Where a path may be within a word: `--key=path`, `@path` or `HEAD:path`, and `-fpath`. */
const PATH_PARTS = [/^[^=]*=@?(.+)/s, /^[^@:]*[@:](.+)/s, /^-\w(.+)/s];
const STREAM = /^\/dev\/(null|zero|u?random|tty|std(in|out|err)|fd\/\d*)$/;

type Use = Omit<FileUse, 'path' | 'isGlob'> & { readonly word: ShellWord };

/**
 * The files that a line can be seen to read or change. A relative path is given once for each folder that the line may
 * be in.
 */
export function usesOfLine(line: CommandLine, starts: readonly string[]): FileUse[] {
  const folders = foldersOf(line, starts);
  const uses: Use[] = [
    ...line.redirections.map(({ file, writes }): Use => ({ access: writes ? 'edit' : 'read', word: file })),
    ...line.everyStep.flatMap((step) => [...readsOf(step), ...editsOf(step)]),
  ];
  const found = uses.flatMap(({ word, ...use }): FileUse[] => {
    if (STREAM.test(word.start) || word.text === '')
      return word.becomes === 'any' && !use.mustExist ? [{ ...use, path: null }] : [];
    // These two variables are known without a run.
    const text = word.text.replace(/^\$(HOME|\{HOME\})(?=\/|$)/, '~').replace(/^\$(PWD|\{PWD\})(?=\/|$)/, '.');
    const isTold = isKnown(word) || word.becomes === 'names' || (text !== word.text && !/[$`]/.test(text));
    const paths = isTold ? fromEach(folders, text) : [null];
    const isGlob = !isKnown(word);
    return paths.flatMap((path) => (path === null && use.mustExist ? [] : { ...use, path, isGlob }));
  });
  const unseen = (['read', 'edit'] as const).map((access) => ({ access, path: null }));
  return line.hidesCommands ? [...found, ...unseen] : found;
}

function fromEach(folders: readonly (string | null)[], path: string): (string | null)[] {
  const isAbsolute = /^([/~]|[a-z]:[\\/])/i.test(path);
  return isAbsolute ? [path] : folders.map((folder) => folder && `${folder}/${path}`);
}

/** `null` stands for a folder that can't be told. */
function foldersOf({ everyStep }: CommandLine, starts: readonly string[]): (string | null)[] {
  let folders: (string | null)[] = [...new Set(starts)];
  for (const { words } of everyStep) {
    if (!/^(cd|pushd)$/.test(words[0]?.text ?? '')) continue;
    const target = operandsOf(words.slice(1))[0] ?? knownWord('~');
    if (target.text === '-') continue;
    const isTold = isKnown(target) && folders.length <= MAX_FOLDERS;
    folders = [...new Set([...folders, ...(isTold ? fromEach(folders, target.text) : [null])])];
  }
  return folders;
}

function readsOf({ words, inner }: Step): Use[] {
  const [program, args] = [programIn(words[0]) ?? '', words.slice(1)];
  // What a wrapper hands on is a step of its own.
  if (SHOWS_NO_LINES.test(program) || (inner.length > 0 && !/^(source|\.|xargs)$/.test(program))) return [];
  const texts = args.map(({ text }) => text);
  const filters = filtersOf(program, texts);
  const reading = args.every(isKnown) ? readingOf([program, ...texts]) : null;
  if (reading !== null) {
    const below = reading.patterns && searchOf(reading.patterns, filters);
    return reading.paths.map((path) => ({ access: 'read', word: knownWord(path), below }));
  }
  // Where the arguments are not understood, any of them may name a file.
  const named = args.flatMap((word) => [
    word,
    ...(isKnown(word) ? PATH_PARTS : []).flatMap((part) => part.exec(word.text)?.[1] ?? []).map(knownWord),
  ]);
  const operands = operandsOf(args);
  const files = TAKES_SCRIPT.test(program) && operands[0]?.becomes !== 'any' ? operands.slice(1) : operands;
  const uses = [
    ...named.map((word): Use => ({ access: 'read', word, mustExist: true })),
    ...(SHOWS_LINES.test(program) ? files : [])
      .filter((word) => word.becomes === 'one' || word.becomes === 'any')
      .map((word): Use => ({ access: 'read', word })),
  ];
  const { places = [], patterns = [] } = looseSearchOf(program, args) ?? {};
  const below = searchOf(patterns, filters);
  return [...uses, ...places.map((word): Use => ({ access: 'read', word, mustExist: true, below }))];
}

function editsOf({ words }: Step): Use[] {
  const [program, args] = [programIn(words[0]) ?? '', words.slice(1)];
  const operands = operandsOf(args);
  const edits = (targets: readonly ShellWord[], more: Partial<Use> = {}): Use[] =>
    targets.map((word) => ({ access: 'edit', word, ...more }));
  if (program === 'dd') {
    return edits(args.flatMap((word) => (word.start.startsWith('of=') ? { ...word, text: word.text.slice(3) } : [])));
  }
  if (/^(sed|perl)$/.test(program) && args.some(({ text }) => /^(-[a-zA-Z0]*i|--in-place)/.test(text))) {
    return [...edits(operands, { mustExist: true }), ...edits(operands.slice(-1))];
  }
  if (program === 'git' && /^(rm|mv)$/.test(operands[0]?.text ?? '')) return edits(operands.slice(1), { below: 'all' });
  const last = CHANGES_LAST_OPERAND.test(program) ? operands.pop() : undefined;
  const changed = CHANGES_OPERANDS.test(program) ? edits(operands, { below: 'all' }) : [];
  if (last === undefined) return changed;
  // The last operand may be a folder, which then gets a file of each name.
  const inside = operands
    .filter((word) => isKnown(word) && isKnown(last))
    .map(({ text }) => knownWord(`${last.text}/${text.split('/').findLast(Boolean)}`));
  return [...changed, ...edits([last, ...inside])];
}
