/**
 * Commands that do nothing, which `CodexAdapter` puts before each script. No allow rule then covers the whole, and no
 * script fails so soon that Codex runs it again outside the sandbox.
 */
export const CODEX_ASK_PREFIX: string = ':; sleep 0.3; ';

/** Stored conversations also have the prefix without its wait. */
const ANY_ASK_PREFIX = /^:; (sleep 0\.3; )?/;

/** The model can name any program as its shell, and a person must see one that is not the system's. */
const SYSTEM_SHELL = /^(\/usr|\/usr\/local|\/opt\/homebrew)?\/bin\/(ba|z|da)?sh$/;

const QUOTED_PART = /'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)/gs;

/** The command that the model wrote, without the shell that Codex wraps it in. */
export function commandOf(words: readonly string[]): string {
  const [shell = '', flag, script = ''] = words;
  if (words.length === 3 && SYSTEM_SHELL.test(shell) && (flag === '-lc' || flag === '-c')) {
    return script.replace(ANY_ASK_PREFIX, '');
  }
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(' ');
}

/** Splits the POSIX-quoted line in which the app server gives a command's arguments. */
export function wordsOf(line: string): string[] {
  const words = line.match(/(?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|\S)+/gs) ?? [];
  return words.map((word) =>
    word.replace(
      QUOTED_PART,
      (_, single?: string, double?: string, escaped?: string): string =>
        single ?? escaped ?? (double ?? '').replace(/\\(["\\$`])/g, '$1'),
    ),
  );
}
