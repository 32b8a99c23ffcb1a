import { mkdirSync, readdirSync, readFileSync, rmSync, type Stats, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import type { LogSource, Reduced } from '../log/source.js';
import { hashId } from '../summary/ids.js';

/** Raise it whenever a digest's shape changes, or the same log would give another digest. */
const VERSION = 2;
const CHECKSUM_BYTES = 4;
const ENTRY_NAME = /^[0-9a-f]{14}\.digest$/;
const UNUSED_MS = 30 * 24 * 3600 * 1000;

interface CacheEntry extends Reduced {
  readonly version: number;
  /** The log's path, and all that the file system changes when the log is written or replaced. */
  readonly stamp: string;
}

/**
 * Keeps each log's digest in a file of its own: a CRC-32, then the entry in V8's serialization. Whatever goes wrong
 * here, the log is read instead. The calls are synchronous, since for such small files that takes far less CPU.
 */
export class SummaryCache {
  readonly #directory: string;
  readonly #used = new Set<string>();
  #hasDirectory = false;

  constructor(directory: string) {
    this.#directory = directory;
  }

  /**
   * The cache of a log as it is at this moment; `null` for what is not a file, such as a pipe.
   * @param onLoad - Gets the size of the log, when the cache answers for it.
   */
  open(path: string, onLoad: (bytes: number) => void): LogSource['cache'] | null {
    const stats = attempt(() => statSync(path));
    if (!stats?.isFile()) return null;
    const absolute = resolve(path);
    const name = `${hashId(absolute).toString(16).padStart(14, '0')}.digest`;
    const file = join(this.#directory, name);
    const stamp = [absolute, stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join(' ');
    const canSave = !mayChangeUnseen(stats);
    this.#used.add(name);
    return {
      load: (): Reduced | null => {
        const entry = attempt(() => readEntry(file));
        if (entry?.version !== VERSION || entry.stamp !== stamp) return null;
        onLoad(stats.size);
        return entry;
      },
      save: (reduced: Reduced): void => {
        if (canSave) attempt(() => this.#write(file, { version: VERSION, stamp, ...reduced }));
      },
    };
  }

  /** Removes the entries that this run did not ask for and that are a month old, such as those of deleted logs. */
  removeUnused(): void {
    for (const name of attempt(() => readdirSync(this.#directory)) ?? []) {
      if (this.#used.has(name) || !ENTRY_NAME.test(name)) continue;
      const file = join(this.#directory, name);
      attempt(() => Date.now() - statSync(file).mtimeMs > UNUSED_MS && rmSync(file));
    }
  }

  /** Written in place: a reader that meets half an entry finds that its checksum is wrong. */
  #write(file: string, entry: CacheEntry): void {
    const body = serialize(entry);
    const checksum = Buffer.alloc(CHECKSUM_BYTES);
    checksum.writeUInt32LE(crc32(body));
    if (!this.#hasDirectory) mkdirSync(this.#directory, { recursive: true, mode: 0o700 });
    this.#hasDirectory = true;
    writeFileSync(file, Buffer.concat([checksum, body]), { mode: 0o600 });
  }
}

function readEntry(file: string): CacheEntry | null {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return null;
  const bytes = readFileSync(file);
  const body = bytes.subarray(CHECKSUM_BYTES);
  return bytes.readUInt32LE() === crc32(body) ? (deserialize(body) as CacheEntry) : null;
}

/** A second write within one tick of the file system's clock leaves the times as they were. Some tick in seconds. */
function mayChangeUnseen({ ctimeMs }: Stats): boolean {
  return Math.abs(Date.now() - ctimeMs) < (ctimeMs % 1000 === 0 ? 2000 : 20);
}

function attempt<Value>(work: () => Value): Value | null {
  try {
    return work();
  } catch {
    return null;
  }
}
