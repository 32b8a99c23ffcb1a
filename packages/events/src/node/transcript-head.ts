import { UserEvent } from '../events/user-event.js';
import { asString } from '../json.js';
import { LogError } from '../log/log-error.js';
import { readLog } from '../log/read-log.js';
import { readChunks } from './file-chunks.js';

/** What the first entries of a transcript say. */
export interface TranscriptHead {
  sessionId: string | null;
  cwd: string | null;
  firstPrompt: string | null;
  startedAt: Date | null;
}

// Room for a first prompt with several images.
const HEAD_BYTES = 4 * 1024 * 1024;
const STEP_BYTES = 8 * 1024;

/** Reads a transcript only until `isEnough`. What a damaged or unreadable file does not tell stays `null`. */
export async function readHead(path: string, isEnough: (head: TranscriptHead) => boolean): Promise<TranscriptHead> {
  const head: TranscriptHead = { sessionId: null, cwd: null, firstPrompt: null, startedAt: null };
  try {
    for await (const event of readLog(firstBytes(path))) {
      head.sessionId ??= event.sessionId;
      head.cwd ??= asString(event.raw.cwd);
      head.startedAt ??= event.timestamp;
      if (event instanceof UserEvent) head.firstPrompt ??= event.prompt;
      if (isEnough(head)) break;
    }
  } catch (error) {
    if (!(error instanceof LogError)) throw error;
  }
  return head;
}

/** In small steps, since every line of a step is parsed. */
async function* firstBytes(path: string): AsyncIterable<Uint8Array> {
  let total = 0;
  for await (const chunk of readChunks(path)) {
    for (let start = 0; start < chunk.length; start += STEP_BYTES) yield chunk.subarray(start, start + STEP_BYTES);
    total += chunk.length;
    if (total >= HEAD_BYTES) return;
  }
}
