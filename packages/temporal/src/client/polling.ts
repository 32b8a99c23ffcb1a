import { setTimeout } from 'node:timers/promises';
import { ActiveCliError } from '@activecli/session';
import { StoreUnreadableError } from '../errors.js';

/** How long a client goes on trying a store that fails, from the first failure. */
const PATIENCE_MS = 20_000;

/** Waits before the next look at the store: 40 ms while rows arrive, and up to a second after a long silence. */
export async function pauseAfter(silenceMs: number, signal: AbortSignal | undefined): Promise<void> {
  await setTimeout(Math.min(1000, Math.max(40, silenceMs / 10)), null, { signal }).catch(() => null);
  signal?.throwIfAborted();
}

/**
 * Reads from the store, and tries again while that fails, since a client's failure says nothing of the turn.
 *
 * @throws {@link StoreUnreadableError} if the store stays down.
 */
export async function patiently<T>(read: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  for (let failedAt: number | undefined; ; ) {
    try {
      return await read();
    } catch (error) {
      if (!isStoreFailure(error)) throw error;
      failedAt ??= performance.now();
      const downMs = performance.now() - failedAt;
      if (downMs > PATIENCE_MS) throw new StoreUnreadableError(error);
      await pauseAfter(downMs, signal);
    }
  }
}

export function isStoreFailure(error: unknown): error is ActiveCliError {
  return error instanceof ActiveCliError && error.code === 'store_failed';
}
