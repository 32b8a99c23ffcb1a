import { setImmediate } from 'node:timers/promises';
import { LogError } from '../../log/log-error.js';
import type { Reduced } from '../../log/source.js';
import { LARGE_CHUNK_BYTES, readChunksSync } from '../file-chunks.js';
import { Progress } from '../progress.js';
import { TranscriptDigest } from './transcript-digest.js';

/** Makes the digests of regular files, one at a time, on any thread. */
export class FileDigester {
  readonly #buffer = Buffer.allocUnsafeSlow(LARGE_CHUNK_BYTES);
  readonly #progress: Progress;

  constructor(progress: Progress = new Progress()) {
    this.#progress = progress;
  }

  /** `null` for a file that can't be read, or is badly damaged. The usual reader then reports on it, in its turn. */
  async digest(name: string): Promise<Reduced | null> {
    try {
      const quick = await this.#digestTranscript(name);
      // Loaded here, since most runs meet only transcripts.
      return quick ?? (await (await import('./digest-any-log.js')).digestAnyLog(name, this.#buffer, this.#progress));
    } catch (error) {
      if (error instanceof LogError) return null;
      throw error;
    }
  }

  async #digestTranscript(name: string): Promise<Reduced | null> {
    if (!name.endsWith('.jsonl')) return null;
    const digest = new TranscriptDigest();
    let bytes = 0;
    for (const chunk of readChunksSync(name, this.#buffer)) {
      if (!digest.push(chunk)) break;
      bytes += chunk.length;
      if (this.#progress.add(chunk.length)) await setImmediate();
    }
    const value = digest.end();
    if (value === null) this.#progress.takeBack(bytes);
    return value && { name, value, skipped: [] };
  }
}
