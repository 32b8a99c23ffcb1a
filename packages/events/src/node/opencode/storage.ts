import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseObject } from '../../json.js';
import { LogError } from '../../log/log-error.js';
import { encodingOf } from '../../text-encoding.js';
import { unreadable } from '../file-chunks.js';
import { filesBelow } from '../folders.js';
import { conversationLine, type Line, messageLine, type StoredRecord } from './lines.js';

const CONVERSATION_FILE = /[\\/]storage[\\/]session[\\/][^\\/]+[\\/]ses_\w+\.json$/;

/** Whether a file is the record of a conversation as opencode stored it before 1.2, with a file for each message and part. */
export function isStorageFile(path: string): boolean {
  return CONVERSATION_FILE.test(path);
}

/** All the files of such a conversation; none if a folder can't be read, which is reported when the lines are. */
export function filesInStorage(path: string): string[] {
  try {
    const messages = filesUnder(path, 'message', path);
    return [path, ...messages, ...messages.flatMap((message) => filesUnder(path, 'part', message))];
  } catch (error) {
    if (error instanceof LogError) return [];
    throw error;
  }
}

/** The lines of such a conversation. A subagent is one of its own. */
export function* linesInStorage(path: string): Iterable<Line> {
  yield conversationLine(path, readRecord(path));
  for (const message of filesUnder(path, 'message', path)) {
    yield messageLine(message, readRecord(message), filesUnder(path, 'part', message).map(readRecord));
  }
}

/** The messages of a conversation, or the parts of a message. Their names sort by time. */
function filesUnder(conversation: string, kind: 'message' | 'part', owner: string): string[] {
  return filesBelow(join(conversation, '..', '..', '..', kind, basename(owner, '.json')), /^[^/]+\.json$/);
}

function readRecord(path: string): StoredRecord {
  try {
    const bytes = readFileSync(path);
    const json = new TextDecoder(encodingOf(bytes)).decode(bytes);
    return { json, isSound: parseObject(json) !== null };
  } catch (cause) {
    throw unreadable(path, cause);
  }
}
