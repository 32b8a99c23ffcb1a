import type { UIMessage, UIMessageChunk } from 'ai';
import type { MessageMetadata } from './metadata.js';

type Part = Record<string, unknown>;

/**
 * Makes the message that the SDK's client makes of our chunks. The SDK's own reader copies the message at each chunk,
 * which would take minutes for a long turn. It takes no `reset-step`, since what was erased is left out beforehand.
 */
export class MessageBuilder {
  #id = '';
  #metadata: MessageMetadata = {};
  readonly #parts = new Map<string, Part>();

  get message(): UIMessage<MessageMetadata> {
    const parts = [...this.#parts.values()] as unknown as UIMessage['parts'];
    return { id: this.#id, role: 'assistant', metadata: this.#metadata, parts };
  }

  add(chunk: UIMessageChunk): void {
    if (chunk.type === 'start') this.#id = chunk.messageId ?? '';
    if ('messageMetadata' in chunk) this.#metadata = { ...this.#metadata, ...(chunk.messageMetadata as object) };
    const key = keyOf(chunk) ?? `step ${this.#parts.size}`;
    const before = this.#parts.get(key) ?? {};
    const change = changeBy(chunk, before);
    if (change !== null) this.#parts.set(key, Object.assign(before, change));
  }
}

/** An approval has the id of its call. */
function keyOf(chunk: UIMessageChunk): string | null {
  const { id, toolCallId, approvalId } = chunk as Part;
  const own = toolCallId ?? approvalId ?? id;
  return own === undefined ? null : `item ${own}`;
}

function changeBy(chunk: UIMessageChunk, before: Part): Part | null {
  switch (chunk.type) {
    case 'start-step':
      return { type: 'step-start' };
    case 'text-start':
      return { type: 'text', text: '', state: 'streaming' };
    case 'reasoning-start':
      return { type: 'reasoning', id: chunk.id, text: '', state: 'streaming' };
    case 'text-delta':
    case 'reasoning-delta':
      return { text: before.text + chunk.delta };
    case 'text-end':
    case 'reasoning-end':
      return { state: 'done' };
    case 'tool-input-start': {
      const { toolName, toolCallId, providerExecuted, toolMetadata } = chunk;
      return { type: 'dynamic-tool', toolName, toolCallId, providerExecuted, toolMetadata, state: 'input-streaming' };
    }
    case 'tool-input-available':
      return {
        state: 'input-available',
        toolName: chunk.toolName,
        input: chunk.input,
        toolMetadata: chunk.toolMetadata,
      };
    case 'tool-approval-request': {
      const { approvalId: id, approvalDescriptor: descriptor, isAutomatic } = chunk;
      return { state: 'approval-requested', approval: { id, ...(isAutomatic ? { isAutomatic } : { descriptor }) } };
    }
    case 'tool-approval-response': {
      const { approved, reason } = chunk;
      const approval = { ...(before.approval as Part), approved, ...(reason !== undefined && { reason }) };
      return { state: 'approval-responded', approval };
    }
    case 'tool-output-denied':
      return { state: 'output-denied' };
    case 'tool-output-available':
      return { state: 'output-available', output: chunk.output, toolMetadata: chunk.toolMetadata };
    case 'tool-output-error':
      return { state: 'output-error', errorText: chunk.errorText, toolMetadata: chunk.toolMetadata };
    default:
      return chunk.type === 'steering-message' || chunk.type.startsWith('data-') ? chunk : null;
  }
}
