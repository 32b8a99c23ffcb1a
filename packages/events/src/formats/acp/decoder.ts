import { asNumber, asObject, asObjects, asString, isObject, type JsonObject } from '../../json.js';
import type { Decoder } from '../../updates/decoder.js';
import type { Update } from '../../updates/update.js';
import { type AcpDialectName, createDialect, type Dialect, dialectNameOf } from './dialects/dialect.js';
import { toolFieldsOf, updateOf } from './message.js';
import { noticeOf, planEntriesOf } from './session-updates.js';
import { promptOf, TextBlocks } from './text-blocks.js';
import { ToolCalls } from './tool-calls.js';
import type { DescribedCall, ToolNamer } from './tracked-call.js';
import { type Cancellation, endingOf } from './turn-end.js';

/** How to read one agent's messages. */
export interface AcpDecoderOptions {
  /** The agent whose habits to allow for, or `null` for none. Default: told from the messages. */
  readonly dialect?: AcpDialectName | null;
  /** Begins each id that the protocol does not give. Two decoders for one conversation need different ones. */
  readonly idPrefix?: string;
  /** Names tools, where the agent gives only a title. */
  readonly nameTool?: ToolNamer | undefined;
}

/**
 * Decodes the Agent Client Protocol, version 1. It reads the agent's messages, and these of the client's where it is
 * given them: prompts, answers to permission requests, `session/cancel`, and the reopening of a session.
 */
export class AcpDecoder implements Decoder {
  readonly #nextId: () => string;
  readonly #blocks: TextBlocks;
  readonly #calls: ToolCalls;
  #dialect: Dialect | null | undefined;
  /** The client's latest prompt, if its side is given. */
  #prompt: JsonObject | null = null;
  #isBetweenTurns = false;
  #cancel: Cancellation = 'none';
  #planId: string | null = null;
  #costUsd: number | null = null;
  /** The total before the turn; `null` in a reopened session until the agent has stated one. */
  #costBefore: number | null = 0;

  constructor({ dialect, idPrefix = 'acp-', nameTool }: AcpDecoderOptions = {}) {
    let count = 0;
    this.#nextId = (): string => `${idPrefix}${++count}`;
    this.#blocks = new TextBlocks(this.#nextId);
    this.#calls = new ToolCalls(nameTool);
    this.#dialect = dialect && createDialect(dialect);
  }

  /** The tool call that the latest message was about, as that message describes it; `null` if it was about none. */
  get latestCall(): DescribedCall | null {
    return this.#calls.latest;
  }

  /** What the whole conversation has cost in US dollars, as the agent last stated it. */
  get costUsd(): number | null {
    return this.#costUsd;
  }

  /** The updates that the next message gives. */
  decode(entry: JsonObject): Update[] {
    this.#calls.latest = null;
    // A block's event holds its chunks, which a log has already unless they were left out.
    if (Array.isArray(entry.messages) && this.#blocks.isOpen) return [];
    const isJoined = Array.isArray(entry.messages);
    const updates = (isJoined ? asObjects(entry.messages) : [entry]).flatMap((message) => {
      if (this.#dialect === undefined) this.#dialect = createDialect(dialectNameOf(message));
      return (this.#dialect?.rewrite(message) ?? [message]).flatMap((standard) => this.#decode(standard));
    });
    return isJoined ? [...updates, ...this.#blocks.finish()] : updates;
  }

  /** The end of the block that is still open. */
  end(): Update[] {
    return this.#blocks.finish();
  }

  #decode(message: JsonObject): Update[] {
    switch (message.method) {
      case undefined:
        return this.#onResponse(message);
      case 'session/update':
        return this.#isOfOtherSession(message) ? [] : this.#onUpdate(updateOf(message));
      case 'session/request_permission': {
        const updates = [
          ...this.#blocks.endModelCall(),
          ...this.#calls.onRequest(message, toolFieldsOf(message) ?? {}),
        ];
        if (this.#cancel !== 'none') this.#calls.onCancel();
        return updates;
      }
      case 'session/prompt':
        this.#prompt = message;
        this.#isBetweenTurns = false;
        return [...this.#blocks.endModelCall(), promptOf(this.#nextId(), asObjects(asObject(message.params).prompt))];
      case 'session/cancel':
        if (!this.#isBetweenTurns) this.#cancel = this.#calls.isAnyOpen ? 'during_call' : 'between_calls';
        this.#calls.onCancel();
        return [];
      case 'session/load':
      case 'session/resume':
        this.#costBefore = this.#costUsd;
        return [];
      default:
        return [];
    }
  }

  #isOfOtherSession({ params }: JsonObject): boolean {
    return this.#prompt !== null && asObject(params).sessionId !== asObject(this.#prompt.params).sessionId;
  }

  #onResponse(response: JsonObject): Update[] {
    const { outcome, stopReason, protocolVersion } = asObject(response.result);
    if (isObject(outcome)) return this.#calls.onAnswer(response);
    if (protocolVersion !== undefined) this.#isBetweenTurns = true;
    const endsTurn =
      this.#prompt === null
        ? stopReason !== undefined || (isObject(response.error) && response.id !== null)
        : !this.#isBetweenTurns && response.id === this.#prompt.id;
    return endsTurn ? this.#endTurn(response) : [];
  }

  #endTurn(response: JsonObject): Update[] {
    const [total, before] = [this.#costUsd, this.#costBefore];
    const cost = total === null || before === null ? {} : { costUsd: total >= before ? total - before : total };
    const ending = endingOf(response, this.#cancel);
    this.#costBefore = total ?? before;
    this.#cancel = 'none';
    this.#planId = null;
    this.#isBetweenTurns = this.#prompt !== null;
    const closed = [...this.#blocks.endModelCall(), ...this.#calls.endTurn()];
    return [...closed, { type: 'turn_end', id: this.#nextId(), ...ending, ...cost }];
  }

  #onUpdate(update: JsonObject): Update[] {
    switch (update.sessionUpdate) {
      case 'user_message_chunk':
        if (this.#prompt !== null) return [];
        this.#isBetweenTurns = false;
        this.#planId = null;
        return this.#blocks.add('prompt', update);
      case 'agent_message_chunk':
      case 'agent_thought_chunk':
        // Text between turns, such as the announcement of a mode, is no reply.
        if (this.#isBetweenTurns) return [];
        return this.#blocks.add(update.sessionUpdate === 'agent_message_chunk' ? 'text' : 'thinking', update);
      case 'tool_call':
      case 'tool_call_update':
        return [...(this.#calls.begins(update) ? this.#blocks.endModelCall() : []), ...this.#calls.onUpdate(update)];
      case 'plan':
        this.#planId ??= this.#nextId();
        return [{ type: 'plan', id: this.#planId, entries: planEntriesOf(update) }];
      case 'usage_update':
        return this.#onUsage(update);
      default: {
        const notice = noticeOf(update);
        if (notice === null) return [];
        const closed = notice.kind === 'retry' ? this.#blocks.erase() : this.#blocks.finish();
        return [...closed, { type: 'notice', id: this.#nextId(), ...notice }];
      }
    }
  }

  #onUsage({ used, size, cost }: JsonObject): Update[] {
    const { amount, currency } = asObject(cost);
    if (asString(currency) === 'USD') this.#costUsd = asNumber(amount);
    if (this.#isBetweenTurns) this.#costBefore ??= this.#costUsd;
    const [usedTokens, maxTokens] = [asNumber(used), asNumber(size)];
    if (usedTokens === null || maxTokens === null) return [];
    return [{ type: 'usage', id: this.#nextId(), context: { usedTokens, maxTokens } }];
  }
}
