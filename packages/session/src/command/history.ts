import type { Update } from '@activecli/events';
import type { ProcessManager } from './process-manager.js';

/** The stored conversation. Await it for a list, or iterate it. */
export type History = Promise<Update[]> & AsyncIterable<Update>;

export function history(processes: ProcessManager): History {
  const updates = processes.call('history', 'read its history', (connection) => connection.history?.());
  return Object.assign(updates, {
    async *[Symbol.asyncIterator](): AsyncGenerator<Update> {
      yield* await updates;
    },
  });
}
