import { resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { LogError } from '../../log/log-error.js';
import { FileCache } from '../file-cache.js';
import { type FileStamp, stampOf } from '../file-stamp.js';
import { realPathOf } from '../folders.js';
import { filesOfLog } from '../log-file.js';

/** What is looked for, and how. */
interface SearchOptions {
  readonly cwd?: string;
  readonly idPrefix?: string;
  readonly cacheDirectory?: string;
  /** Gets the error of a database that can't be read. */
  readonly onError: (error: LogError) => void;
}

/** After so many files the event loop gets a turn, which synchronous calls would not give it. */
const TURN_FILES = 256;

/** One search for stored conversations, as each agent's finder sees it. */
export class Search {
  readonly idPrefix: string;
  /** The directory as it was given and as it really is, since an agent may record either. */
  readonly cwds: readonly string[] | undefined;
  readonly onError: (error: LogError) => void;
  readonly cache: FileCache | null;
  readonly #stamps = new Map<string, FileStamp | null>();
  #files = 0;

  constructor({ cwd, idPrefix = '', cacheDirectory, onError }: SearchOptions) {
    this.idPrefix = idPrefix;
    this.cwds = cwd === undefined ? undefined : [resolve(cwd), realPathOf(resolve(cwd))];
    this.onError = onError;
    this.cache = cacheDirectory === undefined ? null : new FileCache(cacheDirectory, 'sessions');
  }

  /** Whether a conversation that began in this directory is looked for. */
  isWanted(cwd: string | null): boolean {
    return this.cwds === undefined || this.cwds.includes(cwd as string);
  }

  /** A log as it was when this search first looked at it. */
  stampOf(path: string): FileStamp | null {
    let stamp = this.#stamps.get(path);
    if (stamp === undefined) {
      stamp = stampOf(filesOfLog(path));
      this.#stamps.set(path, stamp);
    }
    return stamp;
  }

  /** What `read` makes of a log and of no other file, from the cache if the log is unchanged. */
  async remember<Value>(part: string, path: string, read: (path: string) => Promise<Value> | Value): Promise<Value> {
    if (++this.#files % TURN_FILES === 0) await setImmediate();
    const [key, stamp] = [`${part} ${path}`, this.cache && this.stampOf(path)];
    const kept = stamp ? this.cache?.get(key, stamp) : undefined;
    if (kept !== undefined) return kept as Value;
    const value = await read(path);
    if (stamp) this.cache?.set(key, stamp, value);
    return value;
  }
}
