import type { Command, SyntaxNode, Word } from 'unbash';

/** Longer lines are never plain enough to matter, and are not parsed. */
const MAX_LINE_LENGTH = 100_000;

/** A line of shell, as far as it can be known without running it. */
export interface ShellLine {
  /** The words of every command in it, at any depth. A word that the shell would expand is as it is written. */
  readonly commands: readonly (readonly string[])[];
  /** Whether it is only those commands, one after another or in pipes, with nothing expanded, assigned or written. */
  readonly isPlain: boolean;
}

/** Parses a line as bash would. `null` if it can't be parsed. The parser is loaded on first use. */
export async function parseShellLine(line: string): Promise<ShellLine | null> {
  if (line.length > MAX_LINE_LENGTH) return null;
  const { forEachChild, parse } = await import('unbash');
  const commands: string[][] = [];
  let isPlain = true;
  const visit = (node: SyntaxNode): void => {
    if (node.type === 'Command') commands.push(wordsOf(node).map(({ value }) => value));
    isPlain &&= isPlainNode(node);
    forEachChild(node, visit);
  };
  try {
    const script = parse(line);
    visit(script);
    return script.errors?.length ? null : { commands, isPlain };
  } catch {
    return null;
  }
}

function wordsOf({ name, suffix }: Command): Word[] {
  return [...(name === undefined ? [] : [name]), ...suffix.filter((part) => part.type === 'Word')];
}

function isPlainNode(node: SyntaxNode): boolean {
  switch (node.type) {
    case 'Script':
    case 'AndOr':
    case 'Pipeline':
    case 'Command':
    case 'FileDescriptor':
    case 'Literal':
    case 'SingleQuoted':
    case 'DoubleQuoted':
      return true;
    case 'Statement':
      return node.background !== true;
    case 'Word':
      // zsh expands more than bash does, so outside quotes only these signs are taken as they stand.
      return /^(?![=~])(?:[\p{L}\p{N}_@%+=:,./-]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")+$/su.test(node.text);
    case 'Redirect':
      if (node.descriptor !== undefined && node.descriptor.type !== 'FileDescriptor') return false;
      return /^(>\/dev\/null|>&[12])$/.test(`${node.operator}${node.target?.text}`);
    default:
      return false;
  }
}
