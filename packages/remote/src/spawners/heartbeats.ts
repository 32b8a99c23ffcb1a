import { type Readable, Writable } from 'node:stream';

const LINE_FEED = 0x0a;
const HEARTBEATS_PER_TIMEOUT = 4;
/** The far side sends no heartbeat while it ends a CLI, which takes it up to this long. */
const ENDING_MS = 3000;

/** The time between two heartbeats, in either direction. */
export function heartbeatIntervalMs(linkTimeoutMs: number): number {
  return Math.floor(linkTimeoutMs / HEARTBEATS_PER_TIMEOUT);
}

/**
 * The CLI's input, with a heartbeat that tells the far side that the host is still there. A beat is a space between
 * two lines, which a reader of JSON passes over.
 */
export function withHeartbeat(client: Writable, linkTimeoutMs: number): Writable {
  const intervalMs = heartbeatIntervalMs(linkTimeoutMs);
  let isBetweenLines = true;
  const heartbeat = setInterval(() => isBetweenLines && client.writable && client.write(' '), intervalMs).unref();
  client.on('close', () => clearInterval(heartbeat));
  return new Writable({
    write(chunk: Buffer, _encoding, done): void {
      if (chunk.length > 0) isBetweenLines = chunk.at(-1) === LINE_FEED;
      // A failed write is not passed on, since the client's exit follows and says more.
      client.write(chunk, () => done());
    },
    final(done): void {
      client.end();
      done();
    },
  });
}

/**
 * Calls `onSilence` once neither output of a client has brought anything for `linkTimeoutMs`, and for the time that the
 * far side then takes to end the CLI.
 *
 * Only the link is blamed. Ticks are counted in place of time, so a host that was paused has missed one at most. None
 * counts while the host holds the output back, since heartbeats may wait behind it.
 */
export function watchForSilence(
  { stdout, stderr }: { readonly stdout: Readable; readonly stderr: Readable },
  linkTimeoutMs: number,
  onSilence: () => void,
): void {
  const tickMs = Math.min(heartbeatIntervalMs(linkTimeoutMs), 1000);
  let silentTicks = 0;
  const hear = (): void => {
    silentTicks = 0;
  };
  const ticks = setInterval(() => {
    if (stdout.isPaused()) hear();
    else if (silentTicks++ * tickMs >= linkTimeoutMs + ENDING_MS) onSilence();
  }, tickMs).unref();
  stdout.on('data', hear);
  stderr.on('data', hear).on('close', () => clearInterval(ticks));
}
