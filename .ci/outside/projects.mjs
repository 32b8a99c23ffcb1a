// Projects outside the repository, such as a user has.
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { blocksIn, ROOT, read } from '../workspace.mjs';

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'activecli-outside-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** The tutorial's folder. Its first step clones the repository there, and packs the tarballs. */
export const TUTORIAL = newFolder('tutorial');

/** Gives the command's output. If it fails, the error has that output. */
export async function run(cwd, [command, ...args], env = process.env) {
  const running = promisify(execFile)(command, args, { cwd, env, maxBuffer: 2 ** 26, timeout: 900_000 });
  running.child.stdin.end();
  return (await running).stdout;
}

export function newFolder(name) {
  mkdirSync(join(scratch, name), { recursive: true });
  return join(scratch, name);
}

/** The tarball of a package, by its short name. */
export function tarball(name) {
  const folder = join(TUTORIAL, 'activecli/tarballs');
  const file = readdirSync(folder).find((candidate) => new RegExp(`^activecli-${name}-\\d`).test(candidate));
  return join(folder, file);
}

/** A dev dependency's name with the version that a folder of the repository has. */
export function pinned(name, folder = '.') {
  return `${name}@${JSON.parse(read(`${folder}/package.json`)).devDependencies[name]}`;
}

export async function install(project, specifiers) {
  await run(project, ['npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...specifiers]);
}

/** A project with these packages' tarballs, and any others from the registry. */
export async function newProject(name, packages, others = [], type = 'module') {
  const project = newFolder(name);
  writeFileSync(join(project, 'package.json'), JSON.stringify({ private: true, type }));
  await install(project, [...packages.map(tarball), ...others]);
  return project;
}

/** Saves each block of a page whose first line is a comment that names a file. Gives the blocks, with those names. */
export function saveFilesOf(page, project) {
  return blocksIn(page).map((block) => {
    const file = /^\/\/ (\S+\.\w+)\n/.exec(block.code)?.[1];
    if (file !== undefined) writeFileSync(join(project, file), block.code);
    return { ...block, file };
  });
}

/** An environment built from nothing, with a new home, these scripted models and the dev dependencies' agents on PATH. */
export function agentEnv(...models) {
  const home = mkdtempSync(join(scratch, 'home-'));
  const env = Object.assign({}, ...models.map((model) => model.env(home)));
  return { ...env, PATH: [join(ROOT, 'packages/e2e/node_modules/.bin'), env.PATH].join(delimiter) };
}

export async function runWithModel(startModel, project, command) {
  const model = await startModel();
  return run(project, command, agentEnv(model)).finally(model.close);
}
