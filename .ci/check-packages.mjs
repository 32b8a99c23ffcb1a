// Packs the packages, lints the tarballs, and tries each of the three uses outside the repository.
import assert from 'node:assert/strict';
import { cpSync, lstatSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { install, newFolder, newProject, pack, run, runWithClaude, tryReadmeHost } from './outside.mjs';
import { files, PACKAGES, ROOT, read } from './workspace.mjs';

const MAX_STACK_BYTES = 2_000_000;
const tarball = await pack(ROOT);

async function lintTarballs() {
  for (const { name } of PACKAGES) {
    await run(ROOT, ['npx', 'publint', 'run', tarball(name), '--strict']);
    await run(ROOT, ['npx', 'attw', tarball(name), '--profile', 'esm-only']);
  }
  return `publint and attw pass on ${PACKAGES.length} tarballs.`;
}

async function tryEventsAlone() {
  const project = await newProject('events', [tarball('events')]);
  assert.deepEqual(readdirSync(join(project, 'node_modules/@activecli')), ['events']);
  const entry = { type: 'assistant', message: { id: 'a', usage: { input_tokens: 3, output_tokens: 5 }, content: [] } };
  writeFileSync(join(project, 'log.jsonl'), `${JSON.stringify(entry)}\n`);
  for (const load of ['await import', 'require']) {
    const program = `(async () => {
      const { summarize } = ${load}('@activecli/events');
      const { readLogFile } = ${load}('@activecli/events/node');
      console.log((await summarize(readLogFile('log.jsonl'))).usage.outputTokens.toString());
    })()`;
    assert.equal(await run(project, ['node', '--input-type=commonjs', '--eval', program]), '5\n');
  }
  return 'events alone summarises a log, by import and by require.';
}

async function tryFullStack() {
  const project = await newProject('stack', ['events', 'session', 'adapter-claude'].map(tarball));
  const modules = join(project, 'node_modules');
  const bytes = readdirSync(modules, { recursive: true })
    .map((path) => lstatSync(join(modules, path)))
    .reduce((sum, entry) => sum + (entry.isFile() ? entry.size : 0), 0);
  assert.ok(bytes < MAX_STACK_BYTES, `events, session and adapter-claude install in ${bytes} bytes`);
  await tryReadmeHost(project);
  await install(project, ['widget-policy', 'adapter-acp', 'cli'].map(tarball));
  assert.match(await runWithClaude(project, [join(modules, '.bin/activecli'), 'run', 'Hello']), /^ok\n/);
  return `The stack installs in ${Math.round(bytes / 1000)} KB. The README's host and the bin each complete a turn.`;
}

async function tryThirdPartyAdapter() {
  const project = newFolder('adapter');
  const example = 'examples/adapter/';
  for (const file of files(example)) cpSync(join(ROOT, file), join(project, file.slice(example.length)));
  const manifest = JSON.parse(read(`${example}package.json`));
  for (const name of ['events', 'session', 'testing']) manifest.devDependencies[`@activecli/${name}`] = tarball(name);
  writeFileSync(join(project, 'package.json'), JSON.stringify(manifest));
  await install(project, []);
  await run(project, ['npm', 'run', 'build']);
  await run(project, ['npm', 'test']);
  return 'An adapter built on the tarballs alone passes the conformance suite.';
}

for (const check of [lintTarballs, tryEventsAlone, tryFullStack, tryThirdPartyAdapter]) console.log(await check());
