import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { workflowsPath } from '@activecli/temporal/worker';
import type { Client } from '@temporalio/client';
import { TestWorkflowEnvironment } from '@temporalio/testing';
import { bundleWorkflowCode, DefaultLogger, Runtime } from '@temporalio/worker';
import type { WorkerConfig } from './worker.js';

export interface WorkerProcess {
  readonly pid: number;
  /** Sends SIGKILL, and resolves once the worker has exited. */
  kill(): Promise<void>;
}

/** A Temporal server on loopback, and the workers that were started for it. */
export interface Fleet extends AsyncDisposable {
  readonly client: Client;
  readonly address: string;
  /** The workflow code, built once, since that takes a worker several seconds. */
  readonly bundlePath: string;
  /** Resolves once the worker polls. `onTurn` is called as it takes up a turn. */
  startWorker(config: Omit<WorkerConfig, 'address' | 'bundlePath'>, onTurn?: () => void): Promise<WorkerProcess>;
}

/** @param serverArgs - More arguments for `temporal server start-dev`. */
export async function startFleet(folder: string, serverArgs: string[] = []): Promise<Fleet> {
  const logger = new DefaultLogger('ERROR');
  // Temporal's own handlers would keep Ctrl-C from ending this process.
  Runtime.install({ logger, shutdownSignals: [] });
  const executable = { type: 'existing-path', path: findTemporal() } as const;
  const bundlePath = join(folder, 'workflows.js');
  await writeFile(bundlePath, (await bundleWorkflowCode({ workflowsPath, logger })).code);
  const server = await TestWorkflowEnvironment.createLocal({
    server: {
      executable,
      ip: '127.0.0.1',
      startupTimeout: '1 minute',
      log: { format: 'pretty', level: 'never' },
      extraArgs: serverArgs,
    },
  });
  const { client, address } = server;
  const workers: WorkerProcess[] = [];

  return {
    client,
    address,
    bundlePath,
    async startWorker(config, onTurn) {
      const child = fork(new URL('./worker.js', import.meta.url), [JSON.stringify({ ...config, address, bundlePath })]);
      const exited = once(child, 'exit');
      const worker: WorkerProcess = {
        pid: child.pid ?? 0,
        async kill() {
          child.kill('SIGKILL');
          await exited;
        },
      };
      workers.push(worker);
      child.on('message', (message) => message === 'turn' && onTurn?.());
      const failed = exited.then(() => Promise.reject(new Error('A worker exited before it was ready.')));
      await Promise.race([once(child, 'message'), failed]);
      return worker;
    },
    async [Symbol.asyncDispose]() {
      await Promise.all(workers.map((worker) => worker.kill()));
      await server.teardown();
    },
  };
}

/** Looks on PATH, and where `.ci/install-programs` puts it. */
function findTemporal(): string {
  const installed = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'activecli/programs/bin');
  const name = process.platform === 'win32' ? 'temporal.exe' : 'temporal';
  const path = [...(process.env.PATH ?? '').split(delimiter), installed]
    .map((folder) => join(folder, name))
    .find(existsSync);
  if (path !== undefined) return path;
  throw new Error('The `temporal` program is not on PATH. Install the Temporal CLI (temporalio-cli on conda-forge).');
}
