// `activecli log list` and `run --continue` among 20,000 conversations.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { appendFile, mkdir, mkdtemp, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { checkTarget, describeMachine, median, withTempDirectory } from './harness.mjs';
import { ACTIVECLI, time } from './logs/time.mjs';
import { anotherCall, writeTranscripts } from './logs/transcripts.mjs';

const CONVERSATIONS = 20_000;
const ROUNDS = 5;

console.log(`\nlog list with ${CONVERSATIONS} conversations (${describeMachine()})`);
await withTempDirectory(async (directory) => {
  // Every fourth file is a subagent's.
  const paths = await writeTranscripts(directory, 600, Math.round((CONVERSATIONS * 4) / 3) - 1);
  const home = await mkdtemp(join(directory, 'home-'));
  execSync('sync');
  const list = () => time([ACTIVECLI, 'log', 'list'], home, directory);
  console.log(`  first run ${list().cpu.toFixed(2)} s cpu`);
  const runs = [];
  for (let round = 0; round < ROUNDS; round++) {
    await appendFile(paths[round], anotherCall(round));
    runs.push(list());
  }
  assert.equal(runs[0].stdout.trimEnd().split('\n').length, CONVERSATIONS + 1);
  checkTarget('next run, CPU', median(runs.map(({ cpu }) => cpu)), 2, 's');

  // The agent is missing, so the run ends as soon as the conversation has been looked for.
  const cwd = join(directory, 'app');
  await mkdir(cwd);
  await rename(join(paths[0], '..'), join(directory, 'projects', cwd.replace(/[^a-zA-Z0-9]/g, '-')));
  const args = [ACTIVECLI, 'run', '--continue', '--cwd', cwd, '--executable', join(directory, 'none'), 'Hi'];
  const searches = Array.from({ length: ROUNDS }, () => time(args, home, directory));
  assert.match(searches[0].stderr, /no conversation to continue/);
  checkTarget(
    "run --continue past all of a folder's 1,500 conversations, CPU",
    median(searches.map(({ cpu }) => cpu)),
    2,
    's',
  );
});
