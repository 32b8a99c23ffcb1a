import { open, stat } from 'node:fs/promises';
import type { JsonObject } from '@activecli/events';
import type { SpawnOptions } from '@activecli/session';
import type { JsonRpc } from '@activecli/session/adapter';

/** Where a script of the adapter's finds its programs: in no folder that a setting can name. */
export const SYSTEM_PATH = '/usr/bin:/bin:/run/current-system/sw/bin';

const MAX_PIECE_BYTES = 4 * 1024 * 1024;
const READ_PIECE = 'tail -c "+$2" "$1" | head -c "$3" | base64';

/** Reads a file of Codex's from some byte on. Its own `fs/readFile` gives only a whole file, and as one line. */
export class FileReader {
  readonly #rpc: JsonRpc;
  readonly #isLocal: boolean;
  readonly #pieceBytes: number;

  constructor(rpc: JsonRpc, { spawner, maxLineBytes }: SpawnOptions) {
    this.#rpc = rpc;
    this.#isLocal = spawner === null;
    // Base64 and its line breaks add less than a half.
    this.#pieceBytes = Math.min(MAX_PIECE_BYTES, Math.ceil(maxLineBytes / 2));
  }

  /** A file's size in bytes, or `null` if there is no such file. */
  async sizeOf(path: string): Promise<number | null> {
    try {
      const { sizeBytes } = await this.#rpc.request('fs/getMetadata', { path });
      if (typeof sizeBytes === 'number') return sizeBytes;
    } catch (error) {
      if (/os error [23]\b/.test(String(error))) return null;
      throw error;
    }
    return this.#measure(path);
  }

  /** The bytes from `start` up to `end`, which is at most the file's size. */
  async read(path: string, start: number, end: number): Promise<Buffer> {
    const pieces: Buffer[] = [];
    for (let at = start; at < end; ) {
      const length = Math.min(end - at, this.#pieceBytes);
      const piece = (await this.#readHere(path, at, length)) ?? (await this.#readThere(path, at, length));
      if (piece.length === 0) throw new Error(`${path} ends before its byte ${end}.`);
      pieces.push(piece);
      at += piece.length;
    }
    return Buffer.concat(pieces);
  }

  /** `null` if the host can't open the file, as when the executable is a wrapper that runs Codex elsewhere. */
  async #readHere(path: string, start: number, length: number): Promise<Buffer | null> {
    const file = this.#isLocal ? await open(path).catch(() => null) : null;
    if (file === null) return null;
    try {
      const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, start);
      return buffer.subarray(0, bytesRead);
    } finally {
      await file.close();
    }
  }

  async #readThere(path: string, start: number, length: number): Promise<Buffer> {
    const { stdout, stderr } = await this.#run(READ_PIECE, path, `${start + 1}`, `${length}`);
    const piece = Buffer.from(String(stdout), 'base64');
    if (piece.length === 0 && stderr !== '') throw new Error(`${path} could not be read: ${stderr}`);
    return piece;
  }

  /** For a release that gives no size. */
  async #measure(path: string): Promise<number> {
    const found = this.#isLocal ? await stat(path).catch(() => null) : null;
    if (found !== null) return found.size;
    const { exitCode, stdout, stderr } = await this.#run('wc -c < "$1"', path);
    if (exitCode !== 0) throw new Error(`${path} could not be measured: ${stderr}`);
    return Number(stdout);
  }

  /** The script is fixed, and runs outside the workspace. */
  #run(script: string, ...args: readonly string[]): Promise<JsonObject> {
    return this.#rpc.request('command/exec', {
      command: ['/bin/sh', '-c', script, 'sh', ...args],
      cwd: '/',
      env: { PATH: SYSTEM_PATH },
      sandboxPolicy: { type: 'externalSandbox', networkAccess: 'restricted' },
      disableOutputCap: true,
      disableTimeout: true,
    });
  }
}
