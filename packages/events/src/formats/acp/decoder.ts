import { asObject, asObjects, asString, isObject, type JsonObject } from '../../json.js';
import type { Decoder } from '../../updates/decoder.js';
import { planEntryOf, type Update } from '../../updates/update.js';
import { type AcpDialectName, createDialect, type Dialect, dialectNameOf } from './dialects/dialect.js';
import { toolFieldsOf, updateOf } from './message.js';
import { noticeOf } from './session-updates.js';
import { promptOf, TextBlocks } from './text-blocks.js';
import { ToolCalls } from './tool-calls.js';
import type { DescribedCall, ToolNamer } from './tracked-call.js';
import { Turns } from './turns.js';
import { UsageReports } from './usage.js';

/** How to read one agent's messages. */
export interface AcpDecoderOptions {
  /** The agent whose habits to allow for, or `null` for none. Default: told from the messages. */
  readonly dialect?: AcpDialectName | null;
  /** Begins each id that the protocol does not give. Two decoders for one conversation need different ones. */
  readonly idPrefix?: string;
  /** Names tools, where the agent gives only a title. */
  readonly nameTool?: ToolNamer | undefined;
  /** Tells the time, for messages that are read as they come. Without it, a limit's delay gives no `resetsAt`. */
  readonly now?: () => number;
}

/**
 * Decodes the Agent Client Protocol, version 1. It reads the agent's messages, and these of the client's where it is
 * given them: prompts, answers to permission requests, `session/cancel`, the reopening of a session, and
 * the `_activecli/` notifications in which the adapter records what it has found out by other means.
 */
export class AcpDecoder implements Decoder {
  readonly #nextId: () => string;
  readonly #blocks: TextBlocks;
  readonly #calls: ToolCalls;
  readonly #turns = new Turns();
  readonly #usage: UsageReports;
  readonly #now: () => number | null;
  #dialect: Dialect | null | undefined;
  #planId: string | null = null;
  #hasEndedTurn = false;

  constructor({ dialect, idPrefix = 'acp-', nameTool, now }: AcpDecoderOptions = {}) {
    let count = 0;
    this.#nextId = (): string => `${idPrefix}${++count}`;
    this.#blocks = new TextBlocks(this.#nextId);
    this.#calls = new ToolCalls(nameTool);
    this.#usage = new UsageReports(this.#nextId);
    this.#now = now ?? ((): null => null);
    this.#dialect = dialect && createDialect(dialect);
  }

  /** The tool call that the latest message was about, as that message describes it; `null` if it was about none. */
  get latestCall(): DescribedCall | null {
    return this.#calls.latest;
  }

  /** What the whole conversation has cost in US dollars, as the agent last stated it. */
  get costUsd(): number | null {
    return this.#turns.costUsd;
  }

  /** The updates that the next message gives. */
  decode(entry: JsonObject): Update[] {
    this.#calls.latest = null;
    const isJoined = Array.isArray(entry.messages);
    // A block's event holds its chunks, which a log has already unless they were left out.
    if (isJoined && this.#blocks.openType !== null) return [];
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
        return this.#turns.isOfOtherSession(message) ? [] : this.#onUpdate(updateOf(message));
      case 'session/request_permission': {
        const updates = [
          ...this.#blocks.endModelCall(),
          ...this.#calls.onRequest(message, toolFieldsOf(message) ?? {}),
        ];
        if (this.#turns.isCancelled) this.#calls.onCancel();
        return updates;
      }
      case 'session/prompt': {
        const prompt = promptOf(this.#nextId(), asObjects(asObject(message.params).prompt));
        this.#turns.begin(message, prompt.id);
        return [...this.#blocks.endModelCall(), prompt];
      }
      case 'session/cancel':
        this.#turns.cancel(this.#calls.isAnyOpen);
        this.#calls.onCancel();
        return [];
      case 'session/load':
      case 'session/resume':
        this.#turns.reopen();
        return [];
      case '_activecli/model':
        this.#usage.model = asString(asObject(message.params).model);
        return [];
      default:
        return [];
    }
  }

  #onResponse(response: JsonObject): Update[] {
    const { outcome, protocolVersion } = asObject(response.result);
    if (isObject(outcome)) return this.#calls.onAnswer(response);
    if (protocolVersion !== undefined) [this.#turns.isBetweenTurns, this.#hasEndedTurn] = [true, false];
    if (!this.#turns.isEndedBy(response)) {
      // The agent replays a conversation before it answers `session/load`, and those prompts' turns are over.
      if (!this.#turns.hasClientSide) this.#turns.promptId = null;
      return [];
    }
    const ending = this.#turns.end(response, this.#blocks.openType === 'text', this.#now());
    this.#planId = null;
    this.#hasEndedTurn = true;
    return [
      ...this.#blocks.endModelCall(),
      ...this.#calls.endTurn(),
      ...this.#usage.endTurn(ending.usage),
      { type: 'turn_end', id: this.#nextId(), ...ending },
    ];
  }

  #onUpdate(update: JsonObject): Update[] {
    switch (update.sessionUpdate) {
      case 'user_message_chunk': {
        if (this.#turns.hasClientSide) return [];
        this.#turns.isBetweenTurns = false;
        this.#planId = null;
        const updates = this.#blocks.add('prompt', update);
        this.#turns.promptId = this.#blocks.openId;
        return updates;
      }
      case 'agent_message_chunk':
      case 'agent_thought_chunk': {
        const type = update.sessionUpdate === 'agent_message_chunk' ? 'text' : 'thinking';
        if (!this.#turns.isBetweenTurns) return this.#blocks.add(type, update);
        // Text before a process's first turn, such as a greeting, is no reply.
        return this.#hasEndedTurn ? this.#blocks.addLate(type, update) : [];
      }
      case 'tool_call':
      case 'tool_call_update':
        return [...(this.#calls.begins(update) ? this.#blocks.endModelCall() : []), ...this.#calls.onUpdate(update)];
      case 'plan': {
        this.#planId ??= this.#nextId();
        const entries = asObjects(update.entries).map(({ content, status }) => planEntryOf(content, status));
        return [{ type: 'plan', id: this.#planId, entries }];
      }
      case 'usage_update':
        this.#turns.noteCost(asObject(update.cost));
        return this.#usage.onUpdate(update);
      default: {
        const notice = noticeOf(update, this.#nextId, this.#now());
        if (notice === null) return [];
        const closed =
          notice.kind === 'retry' && update.keepsText !== true ? this.#blocks.erase() : this.#blocks.finish();
        return [...closed, notice];
      }
    }
  }
}
