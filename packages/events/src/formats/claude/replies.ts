import { asNumber, asObject, asString, isObject, type JsonObject } from '../../json.js';
import type { Update } from '../../updates/update.js';
import type { CallTokens } from '../../usage.js';
import { NO_TOKENS, sum } from './billing.js';
import { isSameModelCall, ModelCall } from './model-call.js';
import { type Agent, MAIN, type Source } from './source.js';

/** A gateway may give every reply one short id, which would name other calls too after a respawn. */
const SHORTEST_UNIQUE_ID = 12;

interface OpenReply {
  readonly call: ModelCall;
  /** The entry that began the reply; `null` if deltas came with no start. */
  readonly first: JsonObject | null;
  readonly isStreamed: boolean;
}

/** Finds the model call that each entry of a reply belongs to. An agent has one call under way at a time. */
export class Replies {
  /** The main conversation's latest model, which stands for a call that names none. */
  model: string | null = null;
  /** The tokens of all the calls that have had their `finished` update. */
  reported: CallTokens = NO_TOKENS;
  readonly #open = new Map<Agent, OpenReply>();
  readonly #usedIds = new Set<string>();

  /** Whether any agent is streaming a call. */
  get isStreaming(): boolean {
    return [...this.#open.values()].some((reply) => reply.isStreamed);
  }

  /** The calls whose end no entry will mark, and that have not been reported. */
  get unstreamed(): ModelCall[] {
    return [...this.#open.values()].flatMap(({ call, isStreamed }) => (isStreamed || call.isReported ? [] : call));
  }

  /** The call that an agent is streaming, if any. */
  streamedBy(agent: Agent): ModelCall | undefined {
    const reply = this.#open.get(agent);
    return reply?.isStreamed ? reply.call : undefined;
  }

  /** Takes a `stream_event` entry. */
  addStreamEvent(source: Source, out: Update[]): void {
    const { entry, agent } = source;
    const event = asObject(entry.event);
    if (event.type === 'message_start') {
      // A stream that starts again before it has stopped is a retry.
      this.streamedBy(agent)?.abandon(0, out);
      this.#start(source, event, true, out);
    } else if (event.type === 'content_block_start' || event.type === 'content_block_delta') {
      const call = this.streamedBy(agent) ?? this.#start(source, null, true, out);
      call.startBlock(event.index, asObject(event.content_block), source, out);
      const update = call.addDelta(event.index, asObject(event.delta));
      if (update !== null) out.push(update);
    } else if (event.type === 'message_delta') {
      this.streamedBy(agent)?.measure(source, { ...asObject(event.delta), usage: event.usage });
    } else if (event.type === 'message_stop') {
      const abandoned = entry.abandoned_blocks;
      if (isObject(abandoned)) this.streamedBy(agent)?.abandon(asNumber(abandoned.from_block_index) ?? 0, out);
      this.finish(agent, out);
    }
  }

  /** The call that an `assistant` entry is part of, which may be a new one. */
  callOf(source: Source, out: Update[]): ModelCall {
    const { entry, agent } = source;
    const message = asObject(entry.message);
    const reply = this.#open.get(agent);
    if (reply === undefined) return this.#start(source, entry, false, out);
    const { call, first, isStreamed } = reply;
    const hasNoIds = isStreamed && !(asObject(first?.message).id && message.id);
    if (hasNoIds || (first !== null && isSameModelCall(first, entry))) {
      call.measure(source, message);
      return call;
    }
    // After a stream breaks, the CLI asks again without streaming.
    call.abandon(0, out);
    return this.#start(source, entry, false, out);
  }

  /** Ends an agent's call, if it has one under way. */
  finish(agent: Agent, out: Update[]): void {
    this.reportEarly(agent, out);
    this.#open.delete(agent);
  }

  /** Gives the end of an agent's call, and still takes further entries as part of it. */
  reportEarly(agent: Agent, out: Update[]): void {
    const call = this.#open.get(agent)?.call;
    call?.closeBlocks(out);
    if (call?.isReported === false) this.report(call, out);
  }

  /** Gives a call's tokens. Entries of it may still follow. */
  report(call: ModelCall, out: Update[]): void {
    this.reported = sum([this.reported, call.tokens]);
    call.report(out);
  }

  /** Ends the call of the subagent that a tool call launched, if it did. */
  finishSubagent(toolCallId: unknown, out: Update[]): void {
    for (const agent of this.#open.keys()) if (agent.origin.parentId === (toolCallId ?? null)) this.finish(agent, out);
  }

  /** Ends the calls of all agents. */
  finishAll(out: Update[]): void {
    for (const agent of this.#open.keys()) this.finish(agent, out);
  }

  #start(source: Source, first: JsonObject | null, isStreamed: boolean, out: Update[]): ModelCall {
    this.finish(source.agent, out);
    const message = asObject(first?.message);
    const given = asString(message.id) ?? '';
    const id = given.length < SHORTEST_UNIQUE_ID || this.#usedIds.has(given) ? `${source.id}:reply` : given;
    this.#usedIds.add(given);
    const model = asString(message.model) || this.model;
    if (source.agent === MAIN) this.model = model;
    const call = new ModelCall(id, source, { ...message, model }, out);
    this.#open.set(source.agent, { call, first, isStreamed });
    return call;
  }
}
