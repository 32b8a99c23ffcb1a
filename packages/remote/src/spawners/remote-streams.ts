import { Transform, Writable } from 'node:stream';

const LINE_FEED = 0x0a;

/**
 * The CLI's input, with a heartbeat that tells the far side that the host is still there. A beat is a space between
 * two lines, which a reader of JSON passes over.
 */
export function withHeartbeat(client: Writable, intervalMs: number): Writable {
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

/** Passes on what follows the line, and drops what a login script printed before it. */
export function afterLine(line: string, onLine: () => void): Transform {
  let before: Buffer | null = Buffer.alloc(0);
  return new Transform({
    transform(chunk: Buffer, _encoding, done): void {
      if (before === null) {
        done(null, chunk);
        return;
      }
      const text: Buffer = Buffer.concat([before, chunk]);
      const start = text.indexOf(line);
      before = start === -1 ? text.subarray(-line.length) : null;
      if (start !== -1) onLine();
      done(null, start === -1 ? undefined : text.subarray(start + line.length));
    },
  });
}
