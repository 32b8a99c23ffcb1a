import { ActiveCliError } from '../errors.js';
import type { CommandParts } from './command-parts.js';

/** Only a level that the CLI has taken is kept for later processes. A prompt sent meanwhile waits for it. */
export async function setEffort({ processes, queue }: CommandParts, level: string | null): Promise<void> {
  if (level !== null && (typeof level !== 'string' || level === '')) {
    throw new ActiveCliError('invalid_option', 'The effort must be a level such as "high", or null.');
  }
  const setting = processes.call('setEffort', 'set its effort', async (connection) => {
    await connection.setEffort?.(level);
    processes.effort = level;
  });
  queue.holdDuring(setting);
  await setting;
}
