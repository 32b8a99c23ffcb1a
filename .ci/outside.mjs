// What a user does with the tarballs, in folders outside the repository.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { startScriptedAnthropicApi } from '../packages/testing/dist/index.js';
import { examplesIn, ROOT, read } from './workspace.mjs';

const scratch = mkdtempSync(join(tmpdir(), 'activecli-outside-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** Gives the command's output. If it fails, the error has that output. */
export async function run(cwd, [command, ...args], env = process.env) {
  const running = promisify(execFile)(command, args, { cwd, env, maxBuffer: 2 ** 26 });
  running.child.stdin.end();
  return (await running).stdout;
}

export function newFolder(name) {
  mkdirSync(join(scratch, name));
  return join(scratch, name);
}

/** Packs a checkout as the README says. Gives a function from a package's short name to its tarball. */
export async function pack(checkout) {
  await run(checkout, ['npm', 'run', 'tarballs']);
  const folder = join(checkout, 'tarballs');
  return (name) =>
    join(
      folder,
      readdirSync(folder).find((file) => new RegExp(`^activecli-${name}-\\d`).test(file)),
    );
}

export async function install(project, specifiers) {
  await run(project, ['npm', 'install', '--no-audit', '--no-fund', ...specifiers]);
}

export async function newProject(name, specifiers) {
  const project = newFolder(name);
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
  await install(project, specifiers);
  return project;
}

/** Runs a command with the dev dependency's `claude`, an environment built from nothing and a scripted model. */
export async function runWithClaude(project, command) {
  const model = await startScriptedAnthropicApi();
  try {
    const env = model.env(mkdtempSync(join(scratch, 'home-')));
    const PATH = [join(ROOT, 'packages/e2e/node_modules/.bin'), env.PATH].join(delimiter);
    const output = await run(project, command, { ...env, PATH });
    assert.equal(model.requests.length, 1, 'the turn made one model call');
    return output;
  } finally {
    await model.close();
  }
}

/** Compiles the README's host under strict TypeScript, and has it complete a turn. */
export async function tryReadmeHost(project) {
  const { devDependencies } = JSON.parse(read('package.json'));
  await install(
    project,
    ['typescript', '@types/node'].map((name) => `${name}@${devDependencies[name]}`),
  );
  writeFileSync(join(project, 'host.ts'), examplesIn('README.md')[0].code);
  await run(project, ['npx', 'tsc', 'host.ts', '--strict', '--module', 'nodenext', '--target', 'es2022']);
  assert.match(await runWithClaude(project, ['node', 'host.js']), /^ok\ncompleted /);
}
