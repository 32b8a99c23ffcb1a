import { EventEmitter, once } from 'node:events';
import type { JsonObject } from '@activecli/events';
import { asObject, asObjects } from '@activecli/events/wire';

/** A gateway may never mark a stream's end, and a broken stream has none. */
const SILENCE_MS = 2000;

/** Tells when a streamed reply is over. The CLI begins a tool call before that, and may run its hook before it prints it. */
export class StreamWatch {
  readonly #lines = new EventEmitter().setMaxListeners(0);
  readonly #printedCalls = new Set<unknown>();
  #isStreaming = false;

  /** Takes each line of the main conversation. */
  add({ type, event, message }: JsonObject): void {
    const step = asObject(event).type;
    if (step === 'message_start') this.#isStreaming = true;
    if (step === 'message_stop' || type === 'result') this.#isStreaming = false;
    if (type === 'result') this.#printedCalls.clear();
    if (type === 'assistant') for (const { id } of asObjects(asObject(message).content)) this.#printedCalls.add(id);
    this.#lines.emit('line');
  }

  /** Resolves once the reply that made a call has ended, or has fallen silent. */
  async replyEnded(toolUseId: unknown): Promise<void> {
    let isSilent = false;
    const silence = setTimeout(() => {
      isSilent = true;
      this.#lines.emit('line');
    }, SILENCE_MS).unref();
    while (!isSilent && (this.#isStreaming || !this.#printedCalls.has(toolUseId))) {
      await once(this.#lines, 'line');
      silence.refresh();
    }
    clearTimeout(silence);
  }
}
