import type { JsonObject } from '@activecli/events';
import { LineSplitter, MAX_NESTING, parseObject, wasCut } from '@activecli/events/wire';
import { ActiveCliError } from '../errors.js';

export interface LineListener {
  line(text: string): void;
  message(message: JsonObject, bytes: number): void;
  fail(error: ActiveCliError): void;
  warn(error: ActiveCliError): void;
}

/** Turns a CLI's output into JSON objects. Each line is decoded by itself, which is faster than decoding the stream. */
export function createLineReader(agent: string, maxLineBytes: number, listener: LineListener): LineSplitter {
  return new LineSplitter(
    {
      line(bytes: Uint8Array, start: number, end: number): void {
        const buffer = bytes instanceof Buffer ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
        const line = buffer.toString('utf8', start, end);
        listener.line(line);
        const message = parseObject(line);
        if (message !== null && wasCut(message)) {
          const text = `${agent} sent an entry that nests more than ${MAX_NESTING} deep. What lies deeper was left out.`;
          listener.warn(new ActiveCliError('protocol_error', text));
        }
        if (message !== null) listener.message(message, end - start);
        else if (line.startsWith('{')) {
          const text = `${agent} sent a damaged entry of ${end - start} bytes, which was skipped. The tap option shows it.`;
          listener.warn(new ActiveCliError('protocol_error', text));
        }
      },
      // The line may have been a result or a request, so the process can't go on.
      tooLong(): void {
        const text = `${agent} sent a line of more than ${maxLineBytes} bytes. Raise maxLineBytes to accept it.`;
        listener.fail(new ActiveCliError('line_too_long', text));
      },
    },
    maxLineBytes,
  );
}
