import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** The packages that are published, each with the name of its folder and its manifest. */
export const PACKAGES = readdirSync(join(ROOT, 'packages'))
  .map((name) => ({ name, manifest: JSON.parse(read(`packages/${name}/package.json`)) }))
  .filter(({ manifest }) => !manifest.private);

export function read(path) {
  return readFileSync(join(ROOT, path), 'utf8');
}

/** The files that match these git patterns and are not ignored. An empty repository lists them, so the tree needs none. */
export function files(...patterns) {
  const empty = mkdtempSync(join(tmpdir(), 'activecli-git-'));
  const git = (...args) =>
    execFileSync('git', [`--git-dir=${empty}`, '--work-tree=.', ...args], { cwd: ROOT, encoding: 'utf8' });
  try {
    git('init', '--quiet');
    return git('ls-files', '-z', '--others', '--exclude-standard', '--', ...patterns)
      .split('\0')
      .filter(Boolean);
  } finally {
    rmSync(empty, { recursive: true });
  }
}

/** A package's entry points: the specifier that a user imports, and the path of its declarations. */
export function entryPoints({ name, manifest }) {
  return Object.entries(manifest.exports)
    .filter(([, target]) => target.types !== undefined)
    .map(([subpath, { types }]) => ({
      specifier: manifest.name + subpath.slice(1),
      types: join(ROOT, 'packages', name, types),
    }));
}

/** The lowest version of a range such as `^1.2.3` or `>=3`. */
export function lowestOf(range) {
  return [...range.match(/\d+/g), 0, 0].slice(0, 3).join('.');
}

/** The TypeScript blocks of a Markdown file. */
export function examplesIn(path) {
  return blocksIn(path).filter(({ language }) => language === 'ts' || language === 'typescript');
}

/** The fenced blocks of a Markdown file, each with the line of its opening fence. */
export function blocksIn(path) {
  const text = read(path);
  return [...text.matchAll(/^```(\w*)\n(.*?)^```$/gms)].map(({ 1: language, 2: code, index }) => ({
    language,
    code,
    line: text.slice(0, index).split('\n').length,
  }));
}

/** Prints the problems and fails the check, or prints what passed. */
export function conclude(problems, passed) {
  console.log(problems.length === 0 ? passed : problems.join('\n'));
  if (problems.length > 0) process.exitCode = 1;
}
