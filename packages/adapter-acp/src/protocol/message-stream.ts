import { randomUUID } from 'node:crypto';
import type { JsonObject, ResultEvent, Update } from '@activecli/events';
import { AcpDecoder, asObject, asString } from '@activecli/events/wire';
import type { CallOrigin, ConnectionHost } from '@activecli/session';
import { EventBuilder, type EventLabels } from '@activecli/session/adapter';
import type { AgentProfile } from '../agent-profile.js';

/** Turns one process's messages into updates and events. */
export class MessageStream {
  readonly decoder: AcpDecoder;
  readonly events: EventBuilder;
  readonly #host: ConnectionHost;

  constructor({ dialect = null, nameTool }: AgentProfile, host: ConnectionHost) {
    this.decoder = new AcpDecoder({ dialect, nameTool, idPrefix: `${randomUUID()}-` });
    this.events = new EventBuilder(host, (message) => this.#labelsOf(message));
    this.#host = host;
  }

  /** Writes a message, and tells the decoder of those that it reads. */
  send(message: JsonObject): void {
    this.#host.write(message);
    const { method, params } = message;
    if (method === 'session/prompt') this.record(message);
    // The other parameters hold the secrets of MCP servers.
    else if (method === 'session/load' || method === 'session/resume') {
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

  emit(message: JsonObject, origin: CallOrigin): void {
    this.events.emit(message, this.decoder.decode(message), origin);
  }

  /** Emits the response to a prompt. @param onSuccess - More updates, for a turn that completed. */
  endTurn(response: JsonObject, sessionId: string, onSuccess: readonly Update[]): ResultEvent {
    const updates = this.decoder.decode(response);
    const { status = 'failed', error, usage, costUsd } = updates.find((update) => update.type === 'turn_end') ?? {};
    return this.events.endTurn(response, status === 'completed' ? [...updates, ...onSuccess] : updates, {
      type: 'result',
      sessionId,
      endReason: status === 'failed' ? (error?.reason ?? 'error') : status,
      errors: error === undefined || error.reason === 'max_turns' ? [] : [error.message],
      apiFailure: error?.apiFailure ?? null,
      usage,
      // A total with no share for this turn would be taken for that share.
      costUsd: costUsd === undefined ? null : this.decoder.costUsd,
      turnCostUsd: costUsd,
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

/** The `update` in a `session/update` notification. */
export function updateOf(message: JsonObject): JsonObject {
  return asObject(asObject(message.params).update);
}
