import { type RewindOptions, type RewindRequest, type RewindResult, toRewindRequest } from '../adapter/rewind.js';
import { ActiveCliError } from '../errors.js';
import type { CommandParts } from './command-parts.js';

/** Rewinds between turns: the running one is interrupted, and those that wait run afterwards. */
export async function rewind(parts: CommandParts, promptId: string, options: RewindOptions): Promise<RewindResult> {
  const { processes, queue, subscribers } = parts;
  const request = toRewindRequest(options);
  if (typeof promptId !== 'string' || promptId === '') {
    throw new ActiveCliError('invalid_option', "rewind needs the id of a prompt's item.");
  }
  const throwIfStopped = processes.watchForStop('rewind');
  const call = (asked: RewindRequest): Promise<RewindResult> => {
    throwIfStopped();
    return processes.call('rewind', 'rewind', (connection) => {
      if (options.files) processes.require('rewindFiles', 'restore files');
      return connection.rewind?.(promptId, asked);
    });
  };
  if (request.dryRun) return call(request);

  const run = async (earlierHolds: Promise<unknown>): Promise<RewindResult> => {
    const { running } = queue;
    // The running prompt may not have reached the conversation, and then there is nothing to undo.
    const unlessUnstored = (error: ActiveCliError): RewindResult => {
      if (running?.prompt.id !== promptId || error.code !== 'invalid_option') throw error;
      return { files: [], notRestored: [] };
    };
    // A rewind that is bound to fail must not end the running turn.
    await call({ ...request, dryRun: true }).catch(unlessUnstored);
    const agent = processes.current;
    const endTurn = (): Promise<unknown> =>
      Promise.all([running?.interrupt(), agent?.interruptAgentTurn(), running?.settled, earlierHolds]);
    // The caller may be a loop over that turn, which is holding its output up.
    await (agent?.channel.backpressure.readingOn(endTurn) ?? endTurn());
    const result = await call(request).catch(unlessUnstored);
    if (request.conversation) {
      const text = 'The conversation was rewound.';
      subscribers.updates.emit({ type: 'notice', kind: 'rewind', id: crypto.randomUUID(), text, promptId });
    }
    return result;
  };
  const rewinding = run(queue.released());
  queue.holdDuring(rewinding);
  return rewinding;
}
