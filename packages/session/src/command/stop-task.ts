import { ActiveCliError } from '../errors.js';
import type { CommandParts } from './command-parts.js';

export async function stopTask({ processes }: CommandParts, id: string): Promise<void> {
  if (typeof id !== 'string') throw new ActiveCliError('invalid_option', "stopTask needs a task's id.");
  const isRunning = processes.current?.tasks.some((task) => task.id === id) === true;
  // No process is started for a task that ended with an earlier one.
  if (processes.capabilities.stopTask && !isRunning) return;
  await processes.call('stopTask', 'stop a task', (connection) => connection.stopTask?.(id));
}
