import { type OptionRules, optionRules, rewindNotice } from '@activecli/events/wire';
import type { RewindOptions, RewindRequest, RewindResult } from '../adapter/rewind.js';
import { checkOptions } from '../check-options.js';
import { type ActiveCliError, invalidOption } from '../errors.js';
import type { TurnQueue } from '../queue/turn-queue.js';
import { INTERRUPTED } from '../turns/turn-result.js';
import type { UpdateStream } from '../updates/update-stream.js';
import type { ProcessManager } from './process-manager.js';

const { flag } = optionRules;
const RULES: OptionRules<RewindOptions> = {
  files: flag,
  conversation: flag,
  dryRun: flag,
  overwrite: flag,
  dropQueued: flag,
};

/** Rewinds between turns: the running one is interrupted, and those that wait are dropped or run afterwards. */
export async function rewind(
  processes: ProcessManager,
  queue: TurnQueue,
  updates: UpdateStream,
  promptId: string,
  options: RewindOptions,
): Promise<RewindResult> {
  checkOptions('rewind', options, RULES);
  const { files = options.conversation !== true, conversation = options.files !== true } = options;
  const request = { files, conversation, dryRun: options.dryRun ?? false, overwrite: options.overwrite ?? false };
  if (!files && !conversation) throw invalidOption('rewind was told to leave both the files and the conversation.');
  if (typeof promptId !== 'string' || promptId === '') throw invalidOption("rewind needs the id of a prompt's item.");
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
    const dropped = options.dropQueued ? queue.waiting : [];
    // The running prompt may not have reached the conversation, and then there is nothing to undo.
    const unlessUnstored = (error: ActiveCliError): RewindResult => {
      if (running?.prompt.id !== promptId || error.code !== 'invalid_option') throw error;
      return { files: [], notRestored: [] };
    };
    // A rewind that is bound to fail must not end the running turn.
    await call({ ...request, dryRun: true }).catch(unlessUnstored);
    for (const state of dropped) state.settle(INTERRUPTED);
    const agent = processes.current;
    const endTurn = (): Promise<unknown> =>
      Promise.all([running?.interrupt(), agent?.turns.interruptAgentTurn(), running?.settled, earlierHolds]);
    // The caller may be a loop over that turn, which is holding its output up.
    await (agent?.channel.backpressure.readingOn(endTurn) ?? endTurn());
    const result = await call(request).catch(unlessUnstored);
    if (request.conversation) updates.emit(rewindNotice(promptId));
    return result;
  };
  const rewinding = run(queue.released());
  queue.holdDuring(rewinding);
  return rewinding;
}
