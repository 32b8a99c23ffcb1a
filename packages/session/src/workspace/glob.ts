import { Matcher } from '@isaacs/nonrecursive-glob-match';

const MAX_CHOICES = 1024;
const MAX_LENGTH = 4096;

/** The globs that braces stand for; `null` if they are too many or too long, or are nested or a range. */
export function expandBraces(glob: string): string[] | null {
  if (glob.length > MAX_LENGTH) return null;
  const pieces = glob.split(/\{([^{}]*,[^{}]*)\}/);
  let globs = [''];
  for (const [index, piece] of pieces.entries()) {
    if (index % 2 === 0 && /\{.*(,|\.\.)|,.*\}/s.test(piece)) return null;
    globs = globs.flatMap((start) => (index % 2 === 0 ? [piece] : piece.split(',')).map((choice) => start + choice));
    if (globs.length > MAX_CHOICES) return null;
  }
  return globs;
}

export function hasWildcard(glob: string): boolean {
  return /[*?[]/.test(glob);
}

/** The test of one name in a path. It matches dotfiles, and takes polynomial time. */
export function nameTest(glob: string, ignoresCase: boolean = false): (name: string) => boolean {
  const matcher = new Matcher(glob, { dot: true, noext: true, nocase: ignoresCase });
  return (name) => matcher.testUnchecked(name);
}

/** The test of a path's names, in which `**` stands for any number of them. */
export function pathTest(globs: readonly string[], ignoresCase: boolean): (names: readonly string[]) => boolean {
  const tests = globs.map((glob) => (glob === '**' ? null : nameTest(glob, ignoresCase)));
  return (names) => {
    // For each count of names, whether the globs so far match that many.
    let matched = [true, ...names.map(() => false)];
    for (const test of tests) {
      const [before, first] = [matched, matched.indexOf(true)];
      if (first === -1) return false;
      matched = before.map((_, count) =>
        test === null ? count >= first : before[count - 1] === true && test(names[count - 1] ?? ''),
      );
    }
    return matched[names.length] === true;
  };
}
