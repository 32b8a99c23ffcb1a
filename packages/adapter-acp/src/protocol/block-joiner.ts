import type { JsonObject } from '@activecli/events';
import type { ConnectionHost } from '@activecli/session';
import { updateOf } from '../events/envelope.js';
import { AcpBlockEvent, AcpGenericEvent, AcpTextDeltaEvent } from '../events/update-events.js';

/** Joins one turn's chunks into blocks. The protocol marks no end of a block: it ends when something else begins. */
export class BlockJoiner {
  /** The last finished block of text. */
  lastText = '';
  readonly #host: ConnectionHost;
  #chunks: JsonObject[] = [];

  constructor(host: ConnectionHost) {
    this.#host = host;
  }

  add(chunk: JsonObject): void {
    const { sessionUpdate, messageId } = updateOf(chunk);
    const first = updateOf(this.#chunks[0] ?? chunk);
    if (first.sessionUpdate !== sessionUpdate || (messageId ?? first.messageId) !== first.messageId) this.finish();
    this.#chunks.push(chunk);
    this.#host.emit(
      sessionUpdate === 'agent_message_chunk' ? new AcpTextDeltaEvent(chunk) : new AcpGenericEvent(chunk),
    );
  }

  finish(): void {
    if (this.#chunks.length === 0) return;
    const block = new AcpBlockEvent({ messages: this.#chunks });
    this.#chunks = [];
    this.lastText = block.text || this.lastText;
    this.#host.emit(block);
  }
}
