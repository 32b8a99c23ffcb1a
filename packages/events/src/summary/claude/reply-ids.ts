import { UserEvent } from '../../events/user-event.js';
import { asString, type JsonObject } from '../../json.js';
import type { Usage } from '../../usage.js';
import { combineIds, hashId } from '../ids.js';

/** A reply that only a gateway's id names. */
interface GatewayReply {
  readonly id: number;
  /** All that the model read, or 0 while no entry has said. */
  input: number;
  /** Whether its model has stopped, or has been answered. */
  mayBeOver: boolean;
}

/**
 * Gives the entries of one reply one id, which is the same in every copy. Some gateways give all replies one message
 * id, or none, so the request counts too: by the CLI's own `requestRef`, or else by `requestId`. Older versions store
 * neither. A gateway's reply is then known by when it began and by how much the model read.
 */
export class ReplyIds {
  /** By subagent and message id, the latest reply since the last prompt. */
  readonly #replies = new Map<string, GatewayReply>();

  /** Whether there is a gateway's reply that a later entry may end. */
  get isFollowing(): boolean {
    return this.#replies.size > 0;
  }

  /** The id of the reply that an entry is part of. */
  idOf(entry: JsonObject, message: JsonObject, tokens: Usage, time: number | null): number {
    const messageId = asString(message.id);
    const isApiId = messageId?.startsWith('msg_') === true;
    const request = asString(entry.requestRef) ?? (isApiId ? null : asString(entry.requestId));
    if (request !== null) return combineIds(hashId(request), hashId(messageId));
    if (messageId === null || isApiId) return hashId(messageId ?? asString(entry.uuid));
    const key = `${asString(entry.sessionId)} ${asString(entry.agentId)} ${messageId}`;
    const input = tokens.inputTokens + tokens.cacheReadTokens + tokens.cacheCreationTokens;
    let reply = this.#replies.get(key);
    if (reply === undefined || (reply.mayBeOver && input > 0 && reply.input > 0 && input !== reply.input)) {
      reply = { id: hashId(`${messageId} ${time} ${input}`), input, mayBeOver: false };
      this.#replies.set(key, reply);
    }
    reply.input = input || reply.input;
    reply.mayBeOver = typeof message.stop_reason === 'string';
    return reply.id;
  }

  /** Takes an entry in the user's role. Tool results may come between the entries of a reply, and a prompt may not. */
  addUserEntry(entry: JsonObject): void {
    if (!this.isFollowing) return;
    if (new UserEvent(entry).prompt !== null) this.#replies.clear();
    for (const reply of this.#replies.values()) reply.mayBeOver = true;
  }
}
