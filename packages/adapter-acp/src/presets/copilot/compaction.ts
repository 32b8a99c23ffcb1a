import type { JsonObject } from '@activecli/events';
import { updateOf } from '@activecli/events/acp';
import { asObject, asString } from '@activecli/events/wire';
import type { AgentLink, Extension } from '../../agent-profile.js';

/** How long the end of a compaction waits for its tokens. They follow within milliseconds, unless its events have stopped. */
const REPORT_MS = 2000;

/** Copilot CLI can end a compaction's turn before it tells the tokens. The end waits, so that they are charged to that turn. */
export function awaitingCompaction({ dispatch }: Pick<AgentLink, 'dispatch'>, next: Extension): Extension {
  let [isCompacted, isReported] = [false, false];
  let held: JsonObject | null = null;
  let timer: NodeJS.Timeout | undefined;
  const release = (...before: JsonObject[]): void => {
    const messages = [...before, ...(held === null ? [] : [held])];
    [held, isReported] = [null, true];
    clearTimeout(timer);
    for (const message of messages) dispatch(message);
  };
  const holds = (message: JsonObject): boolean => {
    if (asObject(message.params).type === 'session.compaction_complete') {
      isReported = true;
      if (held === null) return false;
      release(message);
      return true;
    }
    isCompacted ||= asString(asObject(updateOf(message).content).text)?.startsWith('Compacted conversation') === true;
    if (asObject(message.result).stopReason === undefined) return false;
    if (isCompacted && !isReported) [held, timer] = [message, setTimeout(release, REPORT_MS)];
    else [isCompacted, isReported] = [false, false];
    return held !== null;
  };
  return {
    receive: (message) => holds(message) || next.receive?.(message) === true,
    onOpen: async (sessionId) => next.onOpen?.(sessionId),
    close(): void {
      clearTimeout(timer);
      next.close?.();
    },
  };
}
