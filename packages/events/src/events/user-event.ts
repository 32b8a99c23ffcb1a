import { asObject, asObjects, asString, type JsonObject } from '../json.js';
import { blocksOf, textOf } from './content.js';
import { GenericEvent } from './generic-event.js';

/** What came of a tool call. */
export interface ToolResult {
  readonly toolUseId: string | null;
  /** `denied` means that a person, a rule or a hook kept the tool from running. */
  readonly status: 'succeeded' | 'failed' | 'denied';
  /** What the model was told. */
  readonly text: string;
}

/** An entry in the user's role: a prompt, a note that the CLI generated, or tool results. */
export class UserEvent extends GenericEvent {
  /** Whether an entry is of this class. */
  static matches(raw: JsonObject): boolean {
    return raw.type === 'user';
  }

  /** The text blocks, a line apart. Tool results are not part of it. */
  get text(): string {
    return textOf(asObject(this.raw.message).content, '\n');
  }

  /** The results that the entry carries. */
  get toolResults(): ToolResult[] {
    return blocksOf(asObject(this.raw.message).content, 'tool_result').map((block) => ({
      toolUseId: asString(block.tool_use_id),
      status: this.#statusOf(block),
      text: textOf(block.content, '\n'),
    }));
  }

  #statusOf(block: JsonObject): ToolResult['status'] {
    if (block.is_error !== true) return 'succeeded';
    const meta = asObject(asObjects(this.raw.tool_result_meta).find(({ id }) => id === block.tool_use_id));
    const denied = asObject(meta.permission_decision).decision === 'reject' || meta.non_execution_kind !== undefined;
    return denied ? 'denied' : 'failed';
  }
}
