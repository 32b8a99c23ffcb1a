import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { fileStore } from '@activecli/remote';
import { Conversation, type ConversationTurn, TurnLostError } from '@activecli/temporal';
import { script, startScriptedAnthropicApi } from '@activecli/testing';
import { startFleet, type WorkerProcess } from './fleet.js';

async function runDemo(folder: string, envFor: (home: string) => Record<string, string>): Promise<void> {
  console.log('Starting Temporal and two workers. They run the real Claude Code, with a scripted model.');
  await using fleet = await startFleet(folder);
  const taskQueue = 'agents';
  const storeFolder = join(folder, 'store');
  const workingDirectory = join(folder, 'workspace');
  const executable = fileURLToPath(new URL('../node_modules/.bin/claude', import.meta.url));
  await mkdir(workingDirectory);

  let busyWorker: WorkerProcess | undefined;
  // Each worker has a home of its own, so only the store can carry the conversation between them.
  const startWorker = async (name: string): Promise<void> => {
    await mkdir(join(folder, name));
    const config = { taskQueue, storeFolder, executable, workingDirectory, env: envFor(join(folder, name)) };
    const worker: WorkerProcess = await fleet.startWorker(config, () => {
      busyWorker = worker;
      console.log(`  worker ${name} takes the turn`);
    });
  };
  await Promise.all(['A', 'B'].map(startWorker));

  const options = { client: fleet.client, store: fileStore(storeFolder), taskQueue, heartbeatTimeoutMs: 8000 };
  const conversation = new Conversation('demo', options);

  console.log('\n1. An ordinary turn.');
  await show(conversation, await conversation.send(`Remember the word heron. ${script([{ text: 'Noted.' }])}`));

  console.log('\n2. The worker is killed while an approved command runs.');
  const deploy = { tool: 'Bash', input: { command: 'echo deployed >> deploys.txt; sleep 300' } };
  const deploys = join(workingDirectory, 'deploys.txt');
  const turn = await conversation.send(`Deploy. ${script([deploy])}`);
  const ended = show(conversation, turn).then(() => true);
  while (!existsSync(deploys)) {
    if (await Promise.race([ended, setTimeout(50)])) throw new Error('The command did not run.');
  }
  console.log('  SIGKILL for that worker. Temporal notices when its heartbeats stop.');
  await busyWorker?.kill();
  await ended;

  console.log('\n3. The conversation goes on with the other worker.');
  await show(conversation, await conversation.send(`Go on. ${script([{ text: 'I will not deploy again.' }])}`));
  console.log(`\nThe command ran ${(await readFile(deploys, 'utf8')).trim().split('\n').length} time.`);
}

/** Approves all that a turn asks, and prints how it ends. */
async function show(conversation: Conversation, turn: ConversationTurn): Promise<void> {
  for await (const request of turn.requests()) {
    console.log(`  approving ${request.toolName} ${JSON.stringify(request.input)}`);
    await conversation.approve(request);
  }
  try {
    const { status, text } = await turn.result();
    console.log(`  ${status}: ${JSON.stringify(text)}`);
  } catch (error) {
    if (!(error instanceof TurnLostError)) throw error;
    console.log(`  ${error.code}, after approving ${JSON.stringify(error.approvedCalls.map(({ input }) => input))}`);
  }
}

const folder = await realpath(await mkdtemp(join(tmpdir(), 'activecli-fleet-')));
const model = await startScriptedAnthropicApi();
try {
  await runDemo(folder, (home) => model.env(home));
  const remembers = JSON.stringify(model.requests.at(-1)).includes('heron');
  console.log(`The model's last request ${remembers ? 'held' : 'lacked'} the word from the first turn.`);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
} finally {
  await model.close();
  await rm(folder, { recursive: true, force: true, maxRetries: 5 });
}
