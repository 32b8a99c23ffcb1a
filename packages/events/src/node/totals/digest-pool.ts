import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';
import type { Reduced } from '../../log/source.js';
import type { Progress } from '../progress.js';
import type { FileDigester } from './digest-file.js';
import { type SharedWork, takeFile, type WorkerResult } from './shared-work.js';

/** A thread takes about as long to start and warm up as a part of this size takes to read. */
const BYTES_PER_THREAD = 24 * 1024 * 1024;
const MAX_THREADS = 8;

/**
 * Digests files on this thread and, when there is enough to read, on workers too. The workers only ever save time: what
 * one does not deliver is left to the usual reader, which reports whatever is wrong with it.
 */
export class DigestPool {
  readonly #work: SharedWork;
  readonly #sizes: readonly number[];
  readonly #progress: Progress;
  readonly #workers = new Set<Worker>();
  /** By a file's index, until it is asked for. */
  readonly #results = new Map<number, Reduced | null>();
  #digester: FileDigester | undefined;
  /** What the workers have read. The host's `onProgress` may throw, so it is not called from a listener. */
  #unreportedBytes = 0;
  #wake: (() => void) | undefined;

  constructor(files: readonly { readonly name: string; readonly bytes: number }[], progress: Progress) {
    this.#sizes = files.map(({ bytes }) => bytes);
    this.#progress = progress;
    const shares = Math.floor(this.#sizes.reduce((sum, bytes) => sum + bytes, 0) / BYTES_PER_THREAD);
    const threads = Math.min(shares, files.length, availableParallelism(), MAX_THREADS);
    const counter = threads > 1 ? new SharedArrayBuffer(4) : new ArrayBuffer(4);
    this.#work = { names: files.map(({ name }) => name), next: new Int32Array(counter) };
    for (let count = 1; count < threads; count++) this.#startWorker();
  }

  /** The digest of a file, or `null` if the usual reader has to read it. Until it comes, this thread takes other files. */
  async take(wanted: number): Promise<Reduced | null> {
    while (!this.#results.has(wanted)) {
      const index = takeFile(this.#work);
      if (index !== null) this.#results.set(index, await this.#digestHere(index));
      else if (this.#workers.size === 0) return null;
      else await this.#hearFromWorker();
    }
    if (this.#unreportedBytes > 0) this.#progress.add(this.#unreportedBytes);
    this.#unreportedBytes = 0;
    const reduced = this.#results.get(wanted) ?? null;
    this.#results.delete(wanted);
    return reduced;
  }

  /** Ends the workers. */
  async close(): Promise<void> {
    await Promise.all([...this.#workers].map((worker) => worker.terminate()));
  }

  #hearFromWorker(): Promise<void> {
    return new Promise((resolve) => {
      this.#wake = resolve;
    });
  }

  /** The digester is loaded late, so that the workers start first. */
  async #digestHere(index: number): Promise<Reduced | null> {
    this.#digester ??= new (await import('./digest-file.js')).FileDigester(this.#progress);
    return this.#digester.digest(this.#work.names[index] as string);
  }

  #startWorker(): void {
    const worker = createWorker(this.#work);
    if (worker === null) return;
    this.#workers.add(worker);
    worker.on('message', ([index, reduced]: WorkerResult) => {
      this.#results.set(index, reduced);
      if (reduced !== null) this.#unreportedBytes += this.#sizes[index] as number;
      this.#wake?.();
    });
    worker.on('error', () => {});
    worker.on('exit', () => {
      this.#workers.delete(worker);
      this.#wake?.();
    });
  }
}

/** `null` in a bundle, which has no file for a worker, and where Node's permissions allow none. */
function createWorker(workerData: SharedWork): Worker | null {
  try {
    const program = join(dirname(fileURLToPath(import.meta.url)), 'digest-worker.js');
    // The host's own flags and preloads are not for this program.
    return existsSync(program) ? new Worker(program, { workerData, execArgv: [], env: {} }) : null;
  } catch {
    return null;
  }
}
