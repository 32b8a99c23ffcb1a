import type { JsonObject } from '@activecli/events';
import { asObject, asObjects, asString } from '@activecli/events/wire';
import type { SpawnOptions } from '@activecli/session';
import type { JsonRpc } from '@activecli/session/adapter';
import { FileReader } from './file-reader.js';
import { bytesOf, rowsIn, standaloneRows } from './rows.js';

/** Codex compresses a rollout that has lain idle, and unpacks it when it next writes to it. */
const COMPRESSED = '.zst';

/** The whole lines of one of a thread's files. */
export interface Rollout {
  /** The file's path when it is not compressed. */
  readonly path: string;
  readonly bytes: Buffer;
  readonly isCompressed: boolean;
}

/** Reads and writes the files in which Codex keeps its threads. Codex does it for us, since they may be on another machine. */
export class RolloutFiles {
  readonly #rpc: JsonRpc;
  readonly #reader: FileReader;
  readonly #home: string;

  constructor(rpc: JsonRpc, codexHome: string, options: SpawnOptions) {
    this.#rpc = rpc;
    this.#reader = new FileReader(rpc, options);
    this.#home = codexHome;
  }

  /** Where a thread's next rows go, though there may be no file yet. `null` if Codex does not know the thread. */
  async pathOf(threadId: string): Promise<string | null> {
    try {
      const path = asString(asObject((await this.#rpc.request('thread/read', { threadId })).thread).path);
      return path === null ? null : plain(path);
    } catch (error) {
      if (/not loaded|invalid thread id|os error [23]\b/.test(String(error))) return null;
      throw error;
    }
  }

  /** The size of a file that is not compressed, or `null` if there is none. */
  sizeOf(path: string): Promise<number | null> {
    return this.#reader.sizeOf(path);
  }

  /** A file from some byte on, or `null` if there is none. Codex may be in the middle of writing one more line. */
  async read(path: string, start: number = 0): Promise<Rollout | null> {
    const size = await this.#reader.sizeOf(path);
    const bytes =
      size === null ? (await this.#unpack(path))?.subarray(start) : await this.#reader.read(path, start, size);
    if (bytes === undefined) return null;
    return { path, bytes: bytes.subarray(0, bytes.lastIndexOf(0x0a) + 1), isCompressed: size === null };
  }

  /** A thread's latest file, or `null` if it has none. */
  async latestOf(threadId: string): Promise<Rollout | null> {
    const path = await this.pathOf(threadId);
    return path === null ? null : this.read(path);
  }

  /** All the rows of a thread up to the end of its latest file, also those that a rewind has withdrawn. */
  async allRows(threadId: string, latest: Rollout): Promise<JsonObject[]> {
    const own = rowsIn(latest.bytes);
    if (latest.path.endsWith(`-${threadId}.jsonl`) && baseOf(own).thread_id === undefined) return own;
    const paths = await this.#listAll();
    const latestId = rolloutIdOf(latest.path);
    const first = paths.filter((path) => rolloutIdOf(path) === threadId).slice(0, 1);
    const rewound = paths
      .filter((path) => path.includes(`-${threadId}_`) && rolloutIdOf(path) < latestId)
      .sort((a, b) => (rolloutIdOf(a) < rolloutIdOf(b) ? -1 : 1));
    const earlier = latestId === threadId ? [] : [...first, ...rewound];
    const [oldest = [], ...later] = [...(await Promise.all(earlier.map((path) => this.#rowsAt(path)))), own];
    return [await this.#withBase(oldest, paths), ...later].flat();
  }

  /** Makes a file for a thread that has none, under a name by which Codex finds it. */
  async create(threadId: string, rows: readonly JsonObject[]): Promise<Rollout> {
    const time = new Date().toISOString().slice(0, 19);
    const folder = `${this.#home}/sessions/${time.slice(0, 10).replaceAll('-', '/')}`;
    const path = `${folder}/rollout-${time.replaceAll(':', '-')}-${threadId}.jsonl`;
    await this.#rpc.request('fs/createDirectory', { path: folder });
    return this.#write(path, bytesOf(rows));
  }

  async extend({ path, bytes, isCompressed }: Rollout, rows: readonly JsonObject[]): Promise<Rollout> {
    const extended = await this.#write(path, Buffer.concat([bytes, bytesOf(rows)]));
    if (isCompressed) await this.#rpc.request('fs/remove', { path: path + COMPRESSED, recursive: false });
    return extended;
  }

  /** Writes a thread's rows where Codex does not look for threads. @returns The path. */
  async keepAside(threadId: string, rows: readonly JsonObject[]): Promise<string> {
    const folder = `${this.#home}/activecli-kept`;
    await this.#rpc.request('fs/createDirectory', { path: folder });
    return (await this.#write(`${folder}/${threadId}-${crypto.randomUUID().slice(0, 8)}.jsonl`, bytesOf(rows))).path;
  }

  /** Codex indexes its files, so only it can remove a thread. It refuses while a fork goes on from that thread. */
  async delete(threadId: string): Promise<void> {
    await this.#rpc.request('thread/delete', { threadId });
  }

  async #write(path: string, bytes: Buffer): Promise<Rollout> {
    await this.#rpc.request('fs/writeFile', { path, dataBase64: bytes.toString('base64') });
    return { path, bytes, isCompressed: false };
  }

  /** Node has no zstd before 22.15. */
  async #unpack(path: string): Promise<Buffer | undefined> {
    const size = await this.#reader.sizeOf(path + COMPRESSED);
    if (size === null) return undefined;
    const { decompress } = await import('fzstd');
    const { buffer, byteOffset, length } = decompress(await this.#reader.read(path + COMPRESSED, 0, size));
    return Buffer.from(buffer, byteOffset, length);
  }

  async #rowsAt(path: string): Promise<JsonObject[]> {
    const rollout = await this.read(path);
    if (rollout === null) throw new Error(`${path} is gone.`);
    return rowsIn(rollout.bytes);
  }

  /** A file's rows, with those that it goes on from, as a fork does from its source's. */
  async #withBase(rows: JsonObject[], paths: readonly string[]): Promise<JsonObject[]> {
    const { thread_id: id } = baseOf(rows);
    if (id === undefined) return rows;
    const path = paths.find((each) => rolloutIdOf(each) === id);
    if (path === undefined) throw new Error(`The earlier rollout ${id} is gone.`);
    return standaloneRows([...(await this.#withBase(await this.#rowsAt(path), paths)), ...rows]);
  }

  async #listAll(): Promise<string[]> {
    const { entries } = await this.#rpc.request('fs/readDirectory', { path: this.#home });
    const names = asObjects(entries).map(({ fileName }) => String(fileName));
    const folders = names.filter((name) => /^(archived_)?sessions$/.test(name));
    const paths = (await Promise.all(folders.map((name) => this.#list(`${this.#home}/${name}`)))).flat();
    return [...new Set(paths.map(plain))].filter((path) => path.endsWith('.jsonl')).sort();
  }

  async #list(folder: string): Promise<string[]> {
    const { entries } = await this.#rpc.request('fs/readDirectory', { path: folder });
    const paths = asObjects(entries).map(({ fileName, isDirectory }) =>
      isDirectory ? this.#list(`${folder}/${fileName}`) : [`${folder}/${fileName}`],
    );
    return (await Promise.all(paths)).flat();
  }
}

function plain(path: string): string {
  return path.endsWith(COMPRESSED) ? path.slice(0, -COMPRESSED.length) : path;
}

function baseOf([header]: readonly JsonObject[]): JsonObject {
  return asObject(asObject(header?.payload).history_base);
}

/** A file's name ends in a UUID that grows with time. That of a thread's first file is the thread's. */
function rolloutIdOf(path: string): string {
  return path.slice(-'.jsonl'.length - 36, -'.jsonl'.length);
}
