// One worker, as a process of its own. In a real fleet, each machine runs one.
import { ClaudeAdapter } from '@activecli/adapter-claude';
import { fileStore } from '@activecli/remote';
import { createActivities } from '@activecli/temporal/worker';
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';

export interface WorkerConfig {
  readonly address: string;
  readonly bundlePath: string;
  readonly taskQueue: string;
  readonly storeFolder: string;
  readonly executable: string;
  readonly workingDirectory: string;
  /** The whole environment of the CLI. */
  readonly env: Record<string, string>;
  /** How many turns it runs at once. */
  readonly slots?: number;
}

const config: WorkerConfig = JSON.parse(process.argv[2] ?? '');
const { executable, workingDirectory, env } = config;

process.on('disconnect', () => process.exit(1));
Runtime.install({ logger: new DefaultLogger('ERROR'), telemetryOptions: { logging: { filter: 'ERROR' } } });

const worker = await Worker.create({
  connection: await NativeConnection.connect({ address: config.address }),
  taskQueue: config.taskQueue,
  workflowBundle: { codePath: config.bundlePath },
  activities: createActivities({
    store: fileStore(config.storeFolder),
    setUp() {
      process.send?.('turn');
      const adapter = new ClaudeAdapter({ executable });
      return { adapter, workingDirectory, env, inheritEnv: false, permissionMode: 'ask-before-edit' };
    },
  }),
  maxConcurrentActivityTaskExecutions: config.slots ?? 4,
  // Temporal otherwise holds a heartbeat back for 80% of the timeout, and a busy worker can miss the rest.
  maxHeartbeatThrottleInterval: '1s',
  // For this long, a workflow's next step waits for the worker that ran its last one.
  stickyQueueScheduleToStartTimeout: '2s',
});
process.send?.('ready');
await worker.run();
process.exit(0);
