import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ClaudeAdapter } from '@activecli/adapter-claude';
import { fileStore } from '@activecli/remote';
import { Conversation } from '@activecli/temporal';
import { createActivities } from '@activecli/temporal/worker';
import { fakeCli } from '@activecli/testing';
import { NativeConnection, Worker } from '@temporalio/worker';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { type Fleet, startFleet } from '../../../../examples/fleet/dist/fleet.js';
import { scratchFolder } from '../../test/support/scratch.js';

export function onFakeCli(more = {}, behaviour = {}) {
  const { executable, env } = fakeCli(behaviour);
  return {
    adapter: new ClaudeAdapter({ executable }),
    env: { ...env, HOME: scratchFolder() },
    inheritEnv: false,
    ...more,
  };
}

export async function collect<T>(items: AsyncIterable<T>) {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}

export async function first<T>(items: AsyncIterable<T>, matches = (_: T) => true) {
  for await (const item of items) if (matches(item)) return item;
  throw new Error('The turn ended first.');
}

/** One Temporal server for a test file. Each call of the result gives a test a task queue and a store of its own. */
export function useTemporal(serverArgs: string[] = []) {
  let folder: string;
  let fleet: Fleet;
  let connection: NativeConnection;
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'activecli-temporal-'));
    fleet = await startFleet(folder, serverArgs);
    connection = await NativeConnection.connect({ address: fleet.address });
  });
  afterAll(async () => {
    await connection?.close();
    await fleet?.[Symbol.asyncDispose]();
    rmSync(folder, { recursive: true });
  });

  return ({ heartbeatTimeoutMs = 60_000, store: ownStore = null } = {}) => {
    const { client, bundlePath } = fleet;
    const taskQueue = crypto.randomUUID();
    const storeFolder = scratchFolder();
    const store = ownStore ?? fileStore(storeFolder);
    const id = `Team/${taskQueue}`;
    const connect = (more = {}) => new Conversation(id, { client, store, taskQueue, heartbeatTimeoutMs, ...more });
    return {
      client,
      taskQueue,
      store,
      bundlePath,
      connect,
      conversation: connect(),
      workflow: (runId?: string) => client.workflow.getHandle(id, runId),
      /** A worker in this process. Resolves with the function that shuts it down. */
      async startWorker(setUp, workerStore = store) {
        const worker = await Worker.create({
          connection,
          taskQueue,
          identity: 'worker',
          workflowBundle: { codePath: bundlePath },
          activities: createActivities({
            store: workerStore,
            setUp: typeof setUp === 'function' ? setUp : () => setUp,
          }),
          maxHeartbeatThrottleInterval: '500ms',
        });
        const running = worker.run();
        const shutDown = async () => {
          if (worker.getState() === 'RUNNING') worker.shutdown();
          await running;
        };
        onTestFinished(shutDown);
        return shutDown;
      },
      /** A worker that can be killed. */
      async forkWorker(config, onTurn?: () => void) {
        const worker = await fleet.startWorker({ taskQueue, storeFolder, ...config }, onTurn);
        onTestFinished(() => worker.kill());
        return worker;
      },
    };
  };
}
