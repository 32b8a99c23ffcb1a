import { Transform } from 'node:stream';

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

/** Passes on all but the given ASCII lines, wherever they come and however they are cut, and reports each. */
export function withoutLines(listeners: ReadonlyMap<string, () => void>): Transform {
  // As Latin-1, each byte is one character, so the bytes that are passed on are the same.
  let held = '';
  return new Transform({
    transform(chunk: Buffer, _encoding, done): void {
      let text = held + chunk.toString('latin1');
      let end = Number.POSITIVE_INFINITY;
      for (const [line, onLine] of listeners) {
        if (text.includes(line)) onLine();
        text = text.replaceAll(line, '');
      }
      for (const line of listeners.keys()) {
        const start = text.lastIndexOf(line.charAt(0));
        if (start !== -1 && line.startsWith(text.slice(start))) end = start;
      }
      held = text.slice(end);
      done(null, Buffer.from(text.slice(0, end), 'latin1'));
    },
  });
}
