import type { ToolCallItem } from '@activecli/events';
import type { UIMessageChunk } from 'ai';
import { outputOf, type Step } from '../steps/step.js';

type CallStep = Extract<Step, { item: ToolCallItem }>;
type ToolMetadata = Extract<UIMessageChunk, { type: 'tool-input-start' }>['toolMetadata'];

/** Gives the chunks of tool calls. Each is marked as run by the provider, so that the page does not run it. */
export class ToolChunks {
  /** For each open call that was asked about: whether it was approved, or `null` until that is known. */
  readonly #approvals = new Map<string, boolean | null>();

  of(step: CallStep): UIMessageChunk[] {
    const { item } = step;
    const { id: toolCallId, name: toolName, input } = item;
    switch (step.type) {
      case 'call_start':
        return [{ type: 'tool-input-start', toolName, ...fieldsOf(item) }];
      case 'call_delta':
        return [{ type: 'tool-input-delta', toolCallId, inputTextDelta: step.delta }];
      case 'call_input':
        return [{ type: 'tool-input-available', toolName, input, ...fieldsOf(item) }];
      case 'call_asking':
        this.#approvals.set(toolCallId, null);
        return [{ type: 'tool-approval-request', toolCallId, approvalId: toolCallId, approvalDescriptor: item.detail }];
      case 'call_answered':
        this.#approvals.set(toolCallId, true);
        return [responseTo(toolCallId, true)];
      case 'call_end':
        return this.#end(item);
    }
  }

  forget(toolCallId: string): void {
    this.#approvals.delete(toolCallId);
  }

  /** The SDK takes a stored message back only if a denial has a refused approval, and an output no open one. */
  #end(item: ToolCallItem): UIMessageChunk[] {
    const { id: toolCallId, status } = item;
    const approval = this.#approvals.get(toolCallId);
    this.forget(toolCallId);
    const hasRun = status === 'succeeded' || status === 'failed';
    if (status === 'denied' || (approval === null && !hasRun)) {
      const request = { type: 'tool-approval-request', toolCallId, approvalId: toolCallId, isAutomatic: true } as const;
      const response = { ...responseTo(toolCallId, false), reason: outputOf(item) };
      return [...(approval === undefined ? [request] : []), response, { type: 'tool-output-denied', toolCallId }];
    }
    const result: UIMessageChunk =
      status === 'succeeded'
        ? { type: 'tool-output-available', output: outputOf(item), ...fieldsOf(item) }
        : { type: 'tool-output-error', errorText: outputOf(item), ...fieldsOf(item) };
    return approval === null ? [responseTo(toolCallId, true), result] : [result];
  }
}

function fieldsOf({ id, kind, detail, parentId }: ToolCallItem): {
  toolCallId: string;
  dynamic: true;
  providerExecuted: true;
  toolMetadata: ToolMetadata;
} {
  const toolMetadata = { kind, detail, parentId } as unknown as ToolMetadata;
  return { toolCallId: id, dynamic: true, providerExecuted: true, toolMetadata };
}

function responseTo(
  approvalId: string,
  approved: boolean,
): Extract<UIMessageChunk, { type: 'tool-approval-response' }> {
  return { type: 'tool-approval-response', approvalId, approved, providerExecuted: true };
}
