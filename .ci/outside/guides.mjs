// Follows the pages that a newcomer starts from, block by block.
import assert from 'node:assert/strict';
import { lstatSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { startScriptedAnthropicApi } from '../../packages/testing/dist/index.js';
import { blocksIn, examplesIn, lowestOf, ROOT, read } from '../workspace.mjs';
import { install, newProject, pinned, run, runWithModel, saveFilesOf, TUTORIAL } from './projects.mjs';

const MAX_STACK_BYTES = 1_500_000;
const TYPESCRIPT = [pinned('typescript'), pinned('@types/node')];
const [README_HOST, README_LOGS, README_ADAPTER] = examplesIn('README.md').map(({ code }) => code);

async function compile(project, name, code) {
  writeFileSync(join(project, `${name}.ts`), code);
  await run(project, ['npx', 'tsc', `${name}.ts`, '--strict', '--module', 'nodenext', '--target', 'es2022']);
}

/** It must come first: it installs from a git URL, and so makes the tarballs for the rest. */
export async function followTutorial() {
  const [{ code: commands }] = blocksIn('docs/tutorial.md');
  await run(TUTORIAL, ['bash', '-ec', commands.replace('<url>', '"$0"'), pathToFileURL(ROOT).href]);
  const blocks = saveFilesOf('docs/tutorial.md', TUTORIAL);
  const steps = blocks.flatMap(({ language, code }, at) => (language === 'text' ? [[blocks[at - 1].file, code]] : []));
  assert.ok(steps.length > 0);
  for (const [file, output] of steps) assert.equal(await run(TUTORIAL, ['node', file]), output);
  return `The tutorial installs from a git URL, and its ${steps.length} programs print what it says.`;
}

export async function tryEventsAlone() {
  const project = await newProject('events', ['events']);
  assert.deepEqual(readdirSync(join(project, 'node_modules/@activecli')), ['events']);
  const entry = { type: 'assistant', message: { id: 'a', usage: { input_tokens: 3, output_tokens: 5 }, content: [] } };
  writeFileSync(join(project, 'log.jsonl'), `${JSON.stringify(entry)}\n`);
  writeFileSync(join(project, 'logs.js'), README_LOGS);
  assert.match(await run(project, ['node', 'logs.js', 'log.jsonl']), /outputTokens: 5\b/);
  return "With events alone, the README's log tool counts a log's tokens.";
}

export async function tryHost() {
  const project = await newProject('host', ['events', 'session', 'adapter-claude']);
  await install(project, TYPESCRIPT);
  await compile(project, 'host', README_HOST);
  assert.match(await runWithModel(startScriptedAnthropicApi, project, ['node', 'host.js']), /^ok\ncompleted /);
  return "The README's host completes a turn.";
}

export async function trySizes() {
  const sizes = [];
  for (const [adapter, ...more] of [['adapter-claude'], ['adapter-codex'], ['adapter-acp', 'widget-policy']]) {
    const modules = join(await newProject(adapter, ['events', 'session', adapter, ...more]), 'node_modules');
    const bytes = readdirSync(modules, { recursive: true })
      .map((path) => lstatSync(join(modules, path)))
      .reduce((sum, entry) => sum + (entry.isFile() ? entry.size : 0), 0);
    assert.ok(bytes < MAX_STACK_BYTES, `events, session and ${adapter} install in ${bytes} bytes`);
    sizes.push(`${Math.round(bytes / 1000)} KB with ${adapter}`);
  }
  return `The stack installs in ${sizes.join(', ')}.`;
}

export async function tryThirdPartyAdapter() {
  const small = await newProject('echo', ['events', 'session']);
  writeFileSync(join(small, 'echo.js'), README_ADAPTER);
  assert.equal(await run(small, ['node', 'echo.js']), 'Hello\n');

  const page = 'docs/writing-an-adapter.md';
  const [setUp, check] = blocksIn(page).flatMap(({ language, code }) => (language === 'sh' ? code : []));
  const project = join(TUTORIAL, 'tiny');
  await run(TUTORIAL, ['bash', '-ec', setUp]);
  for (const [, name, code] of read(page).matchAll(/^`(\S+)`\n\n```\w+\n(.*?)^```$/gms))
    writeFileSync(join(project, name), code);
  const output = await run(project, ['bash', '-ec', check.replace(' && ', '\n')]);
  assert.match(output, /Tiny: \d+ exercised, .* 0 failed.*\nTiny +yes /s);

  const { peerDependencies } = JSON.parse(read('packages/testing/package.json'));
  await install(project, ['--save-dev', `vitest@${lowestOf(peerDependencies.vitest)}`]);
  await run(project, ['npm', 'test']);
  return "The README's adapter runs. The guide's passes the conformance suite, also with the lowest vitest, and the command line takes it.";
}

export async function tryCommonJs() {
  const packages = ['events', 'session', 'adapter-claude', 'testing'];
  const project = await newProject('commonjs', packages, [...TYPESCRIPT, 'jest@30.5.2'], 'commonjs');
  const blocks = saveFilesOf('docs/commonjs-and-jest.md', project);
  const plain = "import { PermissionMode } from '@activecli/session';\nconsole.log(PermissionMode.PLAN.name);";
  writeFileSync(join(project, 'plain.ts'), plain);
  await run(project, ['npx', 'tsc']);
  assert.equal(await run(project, ['node', 'plain.js']), 'plan\n');
  await run(project, ['npx', 'tsc', 'host.cts', '--strict', '--module', 'node16', '--target', 'es2022', '--noEmit']);
  await run(project, ['sh', '-ec', blocks.find(({ language }) => language === 'sh').code]);
  return 'The set-ups for nodenext, node16 and Jest work from CommonJS.';
}
