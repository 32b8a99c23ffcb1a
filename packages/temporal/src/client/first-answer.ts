import type { TurnLogReader } from '../journal/turn-log-reader.js';
import type { Answer } from '../messages.js';
import { isStoreFailure, pauseAfter } from './polling.js';

/** A worker takes a fraction of this to close a request. The history is larger than the log's page, so it comes second. */
const WORKER_WAIT_MS = 2000;

/**
 * Whether an answer that Temporal has is the one that counts. The turn's log says which the CLI got. If it does not say
 * so soon, as when the worker is down, the order in the workflow's history decides.
 *
 * @param log - Has been read up to a point at which the request was open.
 */
export async function isFirstAnswer(
  { id, requestId }: Answer,
  log: TurnLogReader,
  findInHistory: () => Promise<Answer | null>,
): Promise<boolean> {
  for (const sentAt = performance.now(); ; ) {
    const taken = await findInLog(log, requestId);
    if (taken !== undefined) return taken === id;
    const waitedMs = performance.now() - sentAt;
    // A signal shows in the history only once the workflow's present task has ended, or timed out.
    const first = waitedMs > WORKER_WAIT_MS ? await findInHistory() : null;
    if (first !== null) return first.id === id;
    await pauseAfter(waitedMs, undefined);
  }
}

/** The id of the answer that the CLI got, `null` if it got none, and `undefined` if the log does not tell. */
async function findInLog(log: TurnLogReader, requestId: string): Promise<string | null | undefined> {
  try {
    for await (const row of log.readNew()) {
      if (row.type === 'closed' && row.requestId === requestId) return row.answerId;
      if (row.type === 'end') return null;
    }
  } catch (error) {
    // The answer is sent, so it must not be reported as failed.
    if (!isStoreFailure(error)) throw error;
  }
  return undefined;
}
