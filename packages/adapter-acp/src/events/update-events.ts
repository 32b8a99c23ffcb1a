import {
  AssistantEvent,
  GenericEvent,
  type JsonObject,
  TextDeltaEvent,
  type ToolCall,
  type ToolResult,
  UserEvent,
} from '@activecli/events';
import { asObjects, asString } from '@activecli/events/wire';
import { chunkTextOf, overJsonRpc, updateOf } from './envelope.js';

export class AcpGenericEvent extends overJsonRpc(GenericEvent) {}

export class AcpTextDeltaEvent extends overJsonRpc(TextDeltaEvent) {
  override get text(): string {
    return chunkTextOf(this.raw) ?? '';
  }
}

/** A run of text or of thought. The protocol has only chunks, so `raw.messages` holds them all. */
export class AcpBlockEvent extends overJsonRpc(AssistantEvent) {
  override get text(): string {
    return this.type === 'agent_message_chunk' ? this.#joined : '';
  }

  override get thinking(): string {
    return this.type === 'agent_thought_chunk' ? this.#joined : '';
  }

  override get messageId(): string | null {
    return asString(updateOf(asObjects(this.raw.messages)[0] ?? {}).messageId);
  }

  get #joined(): string {
    return asObjects(this.raw.messages).map(chunkTextOf).join('');
  }
}

export class AcpToolCallEvent extends overJsonRpc(AssistantEvent) {
  readonly #call: ToolCall;

  constructor(raw: JsonObject, call: ToolCall) {
    super(raw);
    this.#call = call;
  }

  override get toolCalls(): ToolCall[] {
    return [this.#call];
  }
}

export class AcpToolResultEvent extends overJsonRpc(UserEvent) {
  readonly #result: ToolResult;

  constructor(raw: JsonObject, result: ToolResult) {
    super(raw);
    this.#result = result;
  }

  override get toolResults(): ToolResult[] {
    return [this.#result];
  }
}
