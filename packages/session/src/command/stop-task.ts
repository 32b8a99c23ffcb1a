import { invalidOption } from '../errors.js';
import type { ProcessManager } from './process-manager.js';

export async function stopTask(processes: ProcessManager, id: string): Promise<void> {
  if (typeof id !== 'string') throw invalidOption("stopTask needs a task's id.");
  const isRunning = processes.current?.link.tasks.some((task) => task.id === id) === true;
  // No process is started for a task that ended with an earlier one.
  if (processes.capabilities.stopTask && !isRunning) return;
  await processes.call('stopTask', 'stop a task', (connection) => connection.stopTask?.(id));
}
