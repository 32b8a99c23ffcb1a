// Many conversations on the fake CLI, over Temporal workers that keep being killed. FLEET_CONVERSATIONS sets how many.
import { setMaxListeners } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { startFleet } from '../examples/fleet/dist/fleet.js';
import { ClaudeAdapter } from '../packages/adapter-claude/dist/index.js';
import { fileStore } from '../packages/remote/dist/index.js';
import { Command } from '../packages/session/dist/index.js';
import { Conversation } from '../packages/temporal/dist/index.js';
import { fakeCli, misbehave } from '../packages/testing/dist/index.js';
import {
  checkTarget,
  describeMachine,
  kilobytesIn,
  median,
  processesUsing,
  usageOf,
  withTempDirectory,
} from './harness.mjs';

const CONVERSATIONS = Number(process.env.FLEET_CONVERSATIONS ?? 200);
const TURNS = 5;
const WORKERS = 3;
const SLOTS = 4;
const KILL_EVERY_MS = 4000;
const OVERHEAD_ROUNDS = 30;
const DEADLINE_MS = 15 * 60_000;

async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** One turn at a time, in turn with a `Command` that has no store and, like a worker, starts the CLI for each turn. */
async function measureOverhead(connect, { executable, workingDirectory, env }, signal) {
  const conversation = connect('overhead');
  const options = { workingDirectory, env, inheritEnv: false, permissionMode: 'ask-before-edit' };
  const rounds = [];
  while (rounds.length < OVERHEAD_ROUNDS) {
    const bareMs = await timed(async () => {
      const command = new Command(new ClaudeAdapter({ executable }), options);
      await command.send('hello').finally(() => command.stop());
    });
    const fleetMs = await timed(async () => (await conversation.send('hello')).result({ signal }));
    rounds.push({ bareMs, fleetMs });
    // The workflow's work after a turn must not slow the next bare one down.
    await setTimeout(100);
  }
  return rounds;
}

/** Kills the oldest worker and starts another, again and again. Resolves with the number of kills. */
async function keepKilling(workers, startWorker, signal) {
  let kills = 0;
  while (await setTimeout(KILL_EVERY_MS, true, { signal }).catch(() => false)) {
    await workers.shift().kill();
    kills++;
    workers.push(await startWorker());
  }
  return kills;
}

async function converse(conversation, signal) {
  const turns = [];
  while (turns.length < TURNS) {
    // Without the pause, nearly every kill would come before the prompt is sent, and no turn would be lost.
    const prompt = `${conversation.id}, turn ${turns.length + 1} ${misbehave([{ pauseMs: 100 }])}`;
    const ending = await (await conversation.send(prompt)).result({ signal }).then(
      ({ status, text }) => (text === prompt ? status : `${status} with the wrong text`),
      (error) => (error.code === 'turn_lost' ? 'lost' : `${error.code}: ${error.message}`),
    );
    turns.push({ conversationId: conversation.id, prompt, ending });
  }
  return turns;
}

/** For each prompt in a transcript, the transcripts that hold it. */
async function findStoredPrompts(store, folder) {
  const places = new Map();
  for (const sessionId of readdirSync(folder).filter((name) => !name.startsWith('temporal-'))) {
    for (const { message } of (await store.load(sessionId)).flatMap(({ rows }) => rows)) {
      places.set(message?.content, [...(places.get(message?.content) ?? []), sessionId]);
    }
  }
  return places;
}

async function run(folder) {
  const signal = AbortSignal.timeout(DEADLINE_MS);
  setMaxListeners(0, signal);
  const { executable, env } = fakeCli();
  const storeFolder = join(folder, 'store');
  const store = fileStore(storeFolder);
  const config = {
    taskQueue: 'bench',
    storeFolder,
    executable,
    workingDirectory: folder,
    env: { ...env, HOME: folder },
    slots: SLOTS,
  };
  const fleet = await startFleet(folder);
  try {
    const startWorker = () => fleet.startWorker(config);
    const connect = (id) =>
      new Conversation(id, { client: fleet.client, store, taskQueue: 'bench', heartbeatTimeoutMs: 5000 });
    const workers = await Promise.all(Array.from({ length: WORKERS }, startWorker));
    const cpuMs = () => workers.reduce((sum, { pid }) => sum + usageOf(pid).cpuMs, 0);
    const cpuBefore = cpuMs();
    const rounds = await measureOverhead(connect, config, signal);
    const { events } = await fleet.client.workflow.getHandle('overhead').fetchHistory();
    const costs = {
      cpuMs: (cpuMs() - cpuBefore) / OVERHEAD_ROUNDS,
      rssMb: Math.max(...workers.map(({ pid }) => usageOf(pid).rssMb)),
      events: events.length / OVERHEAD_ROUNDS,
      kilobytes: kilobytesIn(storeFolder) / OVERHEAD_ROUNDS,
    };

    const done = new AbortController();
    const killing = keepKilling(workers, startWorker, done.signal);
    const began = performance.now();
    const conversations = Array.from({ length: CONVERSATIONS }, (_, index) =>
      converse(connect(`conversation ${index}`), signal),
    );
    const turns = (await Promise.all(conversations).finally(() => done.abort())).flat();
    const seconds = (performance.now() - began) / 1000;
    return { rounds, costs, turns, seconds, kills: await killing, places: await findStoredPrompts(store, storeFolder) };
  } finally {
    await fleet[Symbol.asyncDispose]();
  }
}

async function report(folder) {
  const { rounds, costs, turns, seconds, kills, places } = await run(folder);
  for (let waited = 0; waited < 50 && processesUsing(folder).length > 0; waited++) await setTimeout(100);

  const completed = turns.filter(({ ending }) => ending === 'completed');
  const lost = turns.filter(({ ending }) => ending === 'lost');
  // A completed turn belongs in the transcript that its conversation ended on.
  const transcripts = new Map(completed.map(({ conversationId, prompt }) => [conversationId, places.get(prompt)?.[0]]));
  const missing = completed.filter(
    ({ conversationId, prompt }) => !places.get(prompt)?.includes(transcripts.get(conversationId)),
  );
  const others = turns.filter(({ ending }) => ending !== 'completed' && ending !== 'lost');
  for (const { prompt, ending } of others.slice(0, 5)) console.log(`  ${prompt}: ${ending}`);

  console.log(`  ${completed.length} turns completed and ${lost.length} lost, with ${kills} workers killed`);
  console.log(`  ${(turns.length / seconds).toFixed(1)} turns a second, over ${seconds.toFixed(0)} s`);
  const [bare, fleet] = ['bareMs', 'fleetMs'].map((key) => median(rounds.map((round) => round[key])).toFixed(0));
  console.log(
    `  One turn alone, the median of ${rounds.length}: ${bare} ms on a bare Command, ${fleet} ms through Temporal`,
  );
  console.log(
    `  Each took ${costs.cpuMs.toFixed(0)} ms of the workers' own CPU, ${costs.events.toFixed(1)} events of history and ${costs.kilobytes.toFixed(1)} KB in the store`,
  );
  console.log(`  The largest worker then had ${costs.rssMb.toFixed(0)} MB RSS`);
  checkTarget('turns neither completed nor reported lost', others.length, 0, 'turns');
  checkTarget('completed turns missing from their transcript', missing.length, 0, 'turns');
  checkTarget('prompts stored twice', turns.filter(({ prompt }) => places.get(prompt)?.length > 1).length, 0, 'turns');
  checkTarget('processes left', processesUsing(folder).length, 0, 'processes');
  checkTarget('overhead for each turn', median(rounds.map(({ bareMs, fleetMs }) => fleetMs - bareMs)), 150, 'ms');
}

console.log(`\n${CONVERSATIONS} conversations of ${TURNS} turns on ${WORKERS} workers (${describeMachine()})`);
if (process.platform === 'linux') await withTempDirectory(report);
else console.log('  Not measured: this benchmark reads /proc.');
