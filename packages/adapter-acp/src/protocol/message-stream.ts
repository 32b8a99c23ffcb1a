import { randomUUID } from 'node:crypto';
import type { JsonObject, NoticeUpdate, ResultEvent, Update } from '@activecli/events';
import { type AcpDecoderOptions, updateOf } from '@activecli/events/acp';
import { asObject, asString } from '@activecli/events/wire';
import type { ConnectionHost } from '@activecli/session';
import { type CallOrigin, EventBuilder, type EventLabels, outcomeOf } from '@activecli/session/adapter';
import { Journal } from './journal.js';

/** Turns one process's messages into updates and events. */
export class MessageStream {
  readonly decoder: Journal;
  readonly events: EventBuilder;
  readonly #host: ConnectionHost;
  /** The types of the running turn's updates, and the kinds of its notices. */
  readonly #shown = new Set<string>();

  constructor({ dialect = null, nameTool }: Pick<AcpDecoderOptions, 'dialect' | 'nameTool'>, host: ConnectionHost) {
    this.decoder = new Journal({ dialect, nameTool, idPrefix: `${randomUUID()}-`, now: Date.now });
    this.events = new EventBuilder(host, (message) => this.#labelsOf(message));
    this.#host = host;
  }

  /** Writes a message, and tells the decoder of those that it reads. */
  send(message: JsonObject): void {
    this.#host.write(message);
    const { method, params } = message;
    if (method === 'session/prompt') {
      this.#shown.clear();
      this.record(message);
    } else if (method === 'session/load' || method === 'session/resume') {
      // The other parameters hold the secrets of MCP servers.
      this.record({ ...message, params: { sessionId: asObject(params).sessionId } });
    }
  }

  /**
   * Gives subscribers a message that is part of no turn's events, such as one of the client's own. An agent echoes
   * neither a prompt nor an answer, so without these a log of saved events would lack both.
   */
  record(message: JsonObject): void {
    this.decoder.decode(message);
    this.events.emit(message, [], { background: true });
  }

  /** Records what the adapter has found out by itself, so that a log of saved events has that too. */
  note(name: string, params: JsonObject): void {
    this.record({ jsonrpc: '2.0', method: `_activecli/${name}`, params });
  }

  emit(message: JsonObject, origin: CallOrigin, updates: readonly Update[] = this.decoder.decode(message)): void {
    for (const update of updates) this.#shown.add(update.type === 'notice' ? update.kind : update.type);
    this.events.emit(message, updates, origin);
  }

  /** Emits the response to a prompt. @param onSuccess - For a turn that completed with no notice of that kind. */
  endTurn(response: JsonObject, sessionId: string, onSuccess: NoticeUpdate | null): ResultEvent {
    const updates = this.decoder.decode(response);
    const end = updates.find((update) => update.type === 'turn_end') ?? { status: 'failed' };
    const isDue = end.status === 'completed' && onSuccess !== null && !this.#shown.has(onSuccess.kind);
    return this.events.endTurn(response, isDue ? [...updates, onSuccess] : updates, {
      ...outcomeOf(end),
      type: 'result',
      sessionId,
      // Otherwise it would be what came late for the turn before.
      ...(!this.#shown.has('text') && { text: '' }),
      costUsd: this.decoder.costUsd,
    });
  }

  #labelsOf(message: JsonObject): EventLabels {
    const { sessionUpdate, messageId } = updateOf(message);
    return {
      type: asString(sessionUpdate) ?? asString(message.method) ?? '',
      sessionId: asString(asObject(message.params).sessionId),
      messageId: asString(messageId),
      paths: this.decoder.latestCall?.call.paths,
    };
  }
}
