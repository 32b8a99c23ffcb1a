import type { JsonObject } from '@activecli/events';
import { asObject, asObjects, asString, parseObject } from '@activecli/events/wire';
import type { JsonRpc } from '@activecli/session/adapter';

/** Reads and writes the files in which Codex keeps its threads. Codex does it for us, since they may be on another machine. */
export class RolloutFiles {
  readonly #rpc: JsonRpc;
  readonly #root: string;

  constructor(rpc: JsonRpc, codexHome: string) {
    this.#rpc = rpc;
    this.#root = `${codexHome}/sessions`;
  }

  /** The file that a thread's next rows go to, or `null` if it has none yet. */
  async pathOf(threadId: string): Promise<string | null> {
    try {
      const path = asString(asObject((await this.#rpc.request('thread/read', { threadId })).thread).path);
      await this.#rpc.request('fs/getMetadata', { path });
      return path;
    } catch (error) {
      if (/not loaded|invalid thread id|os error [23]\b/.test(String(error))) return null;
      throw error;
    }
  }

  /** A file's whole lines. Codex may be in the middle of writing one more. */
  async readLines(path: string): Promise<string[]> {
    const { dataBase64 } = await this.#rpc.request('fs/readFile', { path });
    return Buffer.from(String(dataBase64), 'base64').toString().split('\n').slice(0, -1);
  }

  /** A file's rows, after those that it goes on from in earlier files. */
  async withEarlierRows(rows: readonly JsonObject[]): Promise<readonly JsonObject[]> {
    const { thread_id: id, end_ordinal_exclusive: end } = asObject(asObject(rows[0]?.payload).history_base);
    if (id === undefined) return rows;
    const path = (await this.#list(this.#root)).find((each) => each.endsWith(`${id}.jsonl`));
    if (path === undefined) throw new Error(`The earlier rollout ${id} is archived, compressed or gone.`);
    const earlier = await this.withEarlierRows(rowsIn(await this.readLines(path)));
    return [...earlier.filter(({ ordinal }) => Number(ordinal) < Number(end)), ...rows];
  }

  /** Makes a file for a thread that has none, under a name by which Codex finds it. */
  async create(threadId: string, lines: readonly string[]): Promise<string> {
    const time = new Date().toISOString().slice(0, 19);
    const folder = `${this.#root}/${time.slice(0, 10).replaceAll('-', '/')}`;
    const path = `${folder}/rollout-${time.replaceAll(':', '-')}-${threadId}.jsonl`;
    await this.#rpc.request('fs/createDirectory', { path: folder });
    await this.write(path, lines);
    return path;
  }

  async write(path: string, lines: readonly string[]): Promise<void> {
    await this.#rpc.request('fs/writeFile', {
      path,
      dataBase64: Buffer.from(`${lines.join('\n')}\n`).toString('base64'),
    });
  }

  /** Codex indexes its files, so only it can remove a thread. It refuses while a fork goes on from that thread. */
  async delete(threadId: string): Promise<void> {
    await this.#rpc.request('thread/delete', { threadId });
  }

  async #list(folder: string): Promise<string[]> {
    const { entries } = await this.#rpc.request('fs/readDirectory', { path: folder });
    const paths = asObjects(entries).map(({ fileName, isDirectory }) =>
      isDirectory ? this.#list(`${folder}/${fileName}`) : [`${folder}/${fileName}`],
    );
    return (await Promise.all(paths)).flat();
  }
}

/** Codex too passes over a line that a crash left unfinished. */
export function rowsIn(lines: readonly string[]): JsonObject[] {
  return lines.map(parseObject).filter((row) => row !== null);
}
