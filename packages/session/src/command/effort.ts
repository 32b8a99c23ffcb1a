import { invalidOption } from '../errors.js';
import type { TurnQueue } from '../queue/turn-queue.js';
import type { ProcessManager } from './process-manager.js';

/** Only a level that the CLI has taken is kept for later processes. A prompt sent meanwhile waits for it. */
export async function setEffort(processes: ProcessManager, queue: TurnQueue, level: string | null): Promise<void> {
  if (level !== null && (typeof level !== 'string' || level === '')) {
    throw invalidOption('The effort must be a level such as "high", or null.');
  }
  const setting = processes.call('setEffort', 'set its effort', async (connection) => {
    await connection.setEffort?.(level);
    processes.effort = level;
  });
  queue.holdDuring(setting);
  await setting;
}
