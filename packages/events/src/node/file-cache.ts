import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Deserializer, Serializer } from 'node:v8';
import { crc32 } from 'node:zlib';
import { hashId } from '../summary/ids.js';
import type { FileStamp } from './file-stamp.js';

/** Raise it whenever the same log would give another value, or a value's shape changes. */
const VERSION = 3;
/** Few enough to read at once, and so many that a run after a few changes rewrites little. */
const SHARDS = 32;
const CHECKSUM_BYTES = 4;
const UNUSED_MS = 30 * 24 * 3600 * 1000;

interface Entry {
  readonly file: string;
  readonly stamp: string;
  readonly value: unknown;
}

interface Shard {
  readonly entries: Map<string, Entry>;
  isChanged: boolean;
}

/**
 * Keeps what was made of files, for as long as they are unchanged. The entries are spread over a few files, each a CRC-32
 * and then V8's serialization. Whatever goes wrong here, the logs are read instead.
 */
export class FileCache {
  readonly #directory: string;
  readonly #extension: string;
  readonly #shards = new Map<number, Shard>();
  readonly #used = new Set<string>();

  /** @param extension - Ends the names of this cache's files, so that caches can share a folder. */
  constructor(directory: string, extension: string) {
    this.#directory = directory;
    this.#extension = extension;
  }

  /** The value that was kept under a key, unless its files have changed. */
  get(key: string, { text }: FileStamp): unknown {
    this.#used.add(key);
    const entry = this.#shardOf(key).entries.get(key);
    return entry?.stamp === text ? entry.value : undefined;
  }

  /** @param stamp - Taken before the files were read. */
  set(key: string, { file, text, isSettled }: FileStamp, value: unknown): void {
    if (!isSettled) return;
    const shard = this.#shardOf(key);
    shard.entries.set(key, { file, stamp: text, value });
    shard.isChanged = true;
  }

  /** Reads all the entries, so that `save` drops those of every file that is gone. */
  loadAll(): void {
    for (let index = 0; index < SHARDS; index++) this.#shardAt(index);
  }

  /** Writes what changed, without the entries of deleted files. Removes what no run has needed to write for a month. */
  save(): void {
    for (const [index, shard] of this.#shards) {
      for (const [key, { file }] of shard.entries) {
        if (!this.#used.has(key) && !existsSync(file)) shard.isChanged = shard.entries.delete(key);
      }
      if (shard.isChanged) attempt(() => this.#write(index, shard));
    }
    const loaded = [...this.#shards.keys()].map((index) => this.#pathOf(index));
    for (const name of attempt(() => readdirSync(this.#directory)) ?? []) {
      const path = join(this.#directory, name);
      if (name.replace(/^[\da-f]+\./, '') !== this.#extension || loaded.includes(path)) continue;
      attempt(() => Date.now() - statSync(path).mtimeMs > UNUSED_MS && rmSync(path));
    }
  }

  #shardOf(key: string): Shard {
    return this.#shardAt(Math.abs(hashId(key)) % SHARDS);
  }

  #shardAt(index: number): Shard {
    let shard = this.#shards.get(index);
    if (shard === undefined) {
      shard = { entries: attempt(() => readEntries(this.#pathOf(index))) ?? new Map(), isChanged: false };
      this.#shards.set(index, shard);
    }
    return shard;
  }

  #pathOf(index: number): string {
    return join(this.#directory, `${index.toString(16)}.${this.#extension}`);
  }

  /** Written in place: a reader that meets half a file finds that its checksum is wrong. */
  #write(index: number, { entries }: Shard): void {
    // `v8.serialize` would take each typed array through JavaScript.
    const serializer = new Serializer();
    serializer.writeHeader();
    serializer.writeValue({ version: VERSION, node: process.version, entries });
    const body = serializer.releaseBuffer();
    const checksum = Buffer.alloc(CHECKSUM_BYTES);
    checksum.writeUInt32LE(crc32(body));
    mkdirSync(this.#directory, { recursive: true, mode: 0o700 });
    writeFileSync(this.#pathOf(index), Buffer.concat([checksum, body]), { mode: 0o600 });
  }
}

/** Another Node may be able to read other logs, or fewer. */
function readEntries(path: string): Map<string, Entry> | null {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return null;
  const bytes = readFileSync(path);
  const body = bytes.subarray(CHECKSUM_BYTES);
  if (bytes.readUInt32LE() !== crc32(body)) return null;
  const deserializer = new Deserializer(body);
  deserializer.readHeader();
  const { version, node, entries } = deserializer.readValue() as {
    version: number;
    node: string;
    entries: Map<string, Entry>;
  };
  return version === VERSION && node === process.version ? entries : null;
}

function attempt<Value>(work: () => Value): Value | null {
  try {
    return work();
  } catch {
    return null;
  }
}
