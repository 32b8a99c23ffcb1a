import type { Command, Redirection, SyntaxNode } from 'unbash';
import { ANY_WORDS, isKnown, knownWord, type ShellWord, shellWordOf } from './shell-word.js';

/** Longer or deeper lines are never plain enough to matter, and would keep the parser busy for seconds. */
const MAX_LINE_LENGTH = 100_000;
const MAX_OPEN_BRACKETS = 1000;
const MAX_TREE_DEPTH = 250;

/** One program or builtin with its arguments. */
export interface Invocation {
  /** Its name and its arguments. */
  readonly words: readonly ShellWord[];
  /** The here-document or here-string that it reads, if it has one. */
  readonly input?: ShellWord | undefined;
}

/** A line of shell, as far as it can be known without running it. */
export interface ShellLine {
  /** The words of every command in it, at any depth. A word that the shell would expand is as it is written. */
  readonly commands: readonly (readonly string[])[];
  /** The same commands, with what is known of each word. */
  readonly invocations: readonly Invocation[];
  /** The files that it redirects to or from. */
  readonly redirections: readonly { readonly file: ShellWord; readonly writes: boolean }[];
  /** Whether it is only those commands, in a row or in pipes, with nothing substituted, assigned or written. */
  readonly isClosed: boolean;
  /** Whether it is closed, and has no glob or other sign that a shell may expand. */
  readonly isPlain: boolean;
  /** Whether the shell may come to run text in it that is no command as it stands. */
  readonly mayRunText: boolean;
}

/** Parses a line as bash would. `null` if it can't be parsed. The parser is loaded on first use. */
export async function parseShellLine(line: string): Promise<ShellLine | null> {
  // A shell may drop a NUL, or end the line there.
  if (line.length > MAX_LINE_LENGTH || line.includes('\0') || nestsTooDeep(line)) return null;
  const { forEachChild, parse } = await import('unbash');
  const nodes: SyntaxNode[] = [];
  const visit = (node: SyntaxNode, depth: number): void => {
    if (depth > MAX_TREE_DEPTH || (node.type === 'Script' && node.errors?.length)) throw new SyntaxError();
    nodes.push(node);
    forEachChild(node, (child) => visit(child, depth + 1));
  };
  try {
    visit(parse(line), 0);
  } catch {
    return null;
  }
  const invocations = nodes.flatMap((node) => (node.type === 'Command' ? invocationOf(node) : []));
  const isClosed = nodes.every(isClosedNode);
  return {
    commands: invocations.map(({ words }) => words.map(({ text }) => text)),
    invocations,
    redirections: nodes.flatMap(redirectionOf),
    isClosed,
    isPlain: isClosed && nodes.every(isPlainNode),
    mayRunText: nodes.some(runsText) || (nodes.some(evaluatesVariables) && nodes.some(quotesSubstitution)),
  };
}

function nestsTooDeep(line: string): boolean {
  let depth = 0;
  for (const [bracket] of line.matchAll(/[(){}[\]]/g)) {
    depth = '({['.includes(bracket) ? depth + 1 : Math.max(0, depth - 1);
    if (depth > MAX_OPEN_BRACKETS) return true;
  }
  return false;
}

function invocationOf({ name, args, redirects }: Command): Invocation {
  const words = [...(name === undefined ? [] : [name]), ...args].map((word) =>
    word.type === 'Word' ? shellWordOf(word) : { ...knownWord(word.text), becomes: 'one' as const, end: '' },
  );
  const last = redirects.findLast(
    ({ operator, descriptor }) =>
      operator.startsWith('<') || (descriptor?.type === 'FileDescriptor' && !descriptor.value),
  );
  return { words, input: last === undefined || last.descriptor ? undefined : inputOf(last) };
}

function inputOf(redirection: Redirection): ShellWord | undefined {
  if (redirection.type === 'HereString') return redirection.target && shellWordOf(redirection.target);
  if (redirection.type !== 'HereDoc') return undefined;
  const { body, delimiter, operator } = redirection;
  const text = operator === '<<-' ? body.text.replace(/^\t+/gm, '') : body.text;
  return delimiter?.quoted || !/[$`\\]/.test(text) ? knownWord(text) : { ...ANY_WORDS, text };
}

function redirectionOf(node: SyntaxNode): ShellLine['redirections'] {
  if (node.type !== 'Redirect' || node.target === undefined) return [];
  const file = shellWordOf(node.target);
  const isDescriptor = node.operator.endsWith('&') && isKnown(file) && /^(\d+-?|-)$/.test(file.text);
  return isDescriptor ? [] : [{ file, writes: node.operator.includes('>') }];
}

function isClosedNode(node: SyntaxNode): boolean {
  switch (node.type) {
    case 'Script':
    case 'AndOr':
    case 'Pipeline':
    case 'Subshell':
    case 'CompoundList':
    case 'Command':
    case 'FileDescriptor':
    case 'Literal':
    case 'Glob':
    case 'BraceExpansion':
      return true;
    case 'SingleQuoted':
      // For fish, the quote goes on.
      return !node.value.endsWith('\\');
    case 'DoubleQuoted':
      // zsh expands more than bash does, such as `$=name`.
      return !/\$[^"\s|)\\]/.test(node.text.replace(/\\./gs, '\\'));
    case 'Statement':
      return node.background !== true;
    case 'Word':
      return !/[^\p{L}\p{M}\p{N}_@%+=:,./~^*?[\]{}#-]/u.test(unquotedPartOf(node.text));
    case 'Redirect':
      if (node.descriptor !== undefined && node.descriptor.type !== 'FileDescriptor') return false;
      return /^((>>?|<)\/dev\/null|>&[12])$/.test(`${node.operator}${node.target?.text}`);
    default:
      return false;
  }
}

/** zsh expands more than bash does, so outside quotes only these signs are taken as they stand. */
function isPlainNode(node: SyntaxNode): boolean {
  if (node.type !== 'Word') return node.type !== 'Subshell';
  return !/^=|[^\p{L}\p{N}_@%+=:,./-]/u.test(unquotedPartOf(node.text));
}

function unquotedPartOf(word: string): string {
  return word.replace(/\\.|'[^']*'|"(?:[^"\\]|\\.)*"/gs, '_');
}

/** A prompt expansion, and zsh's flags and glob qualifiers. */
function runsText(node: SyntaxNode): boolean {
  if (node.type === 'ExtendedGlob') return /^[^|]*[e+]\W|\+\w/.test(node.pattern);
  return node.type === 'Unknown' || (node.type === 'Transform' && node.operand.value === 'P');
}

/** Arithmetic runs a substitution that it finds in a value, as in `a[$(…)]`. */
function evaluatesVariables(node: SyntaxNode): boolean {
  if (node.type === 'ParameterExpansion') return node.prefix === '!' || node.index !== undefined;
  if (node.type === 'Command') return EVALUATING_BUILTINS.test(node.name?.value ?? '');
  return /^(Arithmetic|Test|Slice|Assignment)/.test(node.type);
}

/** The builtins that take a variable's name, and work out an index in it. */
export const EVALUATING_BUILTINS: RegExp =
  /^(let|declare|typeset|local|export|readonly|unset|read|mapfile|readarray|getopts|wait)$/;

function quotesSubstitution(node: SyntaxNode): boolean {
  if (node.type === 'Word') return node.parts === undefined && /\$\(|`/.test(node.value);
  return /^(Literal|SingleQuoted|AnsiCQuoted)$/.test(node.type) && 'value' in node && /\$\(|`/.test(`${node.value}`);
}
