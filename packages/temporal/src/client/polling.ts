import { setTimeout } from 'node:timers/promises';

/** Waits before the next look at the store: 40 ms while rows arrive, and up to a second after a long silence. */
export async function pauseAfter(silenceMs: number, signal: AbortSignal | undefined): Promise<void> {
  await setTimeout(Math.min(1000, Math.max(40, silenceMs / 10)), null, { signal }).catch(() => null);
  signal?.throwIfAborted();
}
