import { StringDecoder } from 'node:string_decoder';
import type { JsonObject } from '@activecli/events';

const ID_PREFIX = 'activecli-';

/** Gemini CLI later replaces the method. */
const writeOut = process.stdout.write.bind(process.stdout);

/** A plugin's way to the host, on the stdio that its agent's ACP server uses too. It needs no port and no secret. */
export class Channel {
  readonly #waiting = new Map<string, (result: JsonObject) => void>();
  #sent = 0;

  tell(name: string, params: JsonObject = {}): void {
    write({ method: `_activecli/${name}`, params });
  }

  /** Only for once a session is open. Before that, to listen would take lines away from the ACP server. */
  ask(method: string, params: JsonObject, signal?: AbortSignal): Promise<JsonObject> {
    if (this.#sent === 0) this.#listen();
    const id = `${ID_PREFIX}${++this.#sent}`;
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      this.#waiting.set(id, resolve);
      write({ id, method, params });
      signal?.addEventListener('abort', () => {
        if (this.#waiting.delete(id)) write({ method: '$/cancel_request', params: { requestId: id } });
        reject(signal.reason);
      });
    });
  }

  #listen(): void {
    // `readline` also ends a line at U+2028, which JSON leaves as it is.
    const decoder = new StringDecoder();
    let open = '';
    process.stdin.on('data', (chunk: Buffer) => {
      const [first, ...others] = decoder.write(chunk).split('\n');
      const lines = [open + first, ...others];
      open = lines.pop() ?? '';
      for (const line of lines) this.#settle(line);
    });
    // The ACP server complains of each answer that is not its own, which would crowd a real error out of stderr's end.
    const { error } = console;
    console.error = (...words: unknown[]): void => {
      if (typeof words[1] !== 'string' || !words[1].startsWith(ID_PREFIX)) error(...words);
    };
  }

  #settle(line: string): void {
    if (!line.startsWith(`{"jsonrpc":"2.0","id":"${ID_PREFIX}`)) return;
    const { id, result = {} } = JSON.parse(line) as { id: string; result?: JsonObject };
    this.#waiting.get(id)?.(result);
    this.#waiting.delete(id);
  }
}

function write(message: JsonObject): void {
  writeOut(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
}
