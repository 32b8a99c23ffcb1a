import { asObject, type JsonObject } from '../json.js';
import { slashCommandOf } from './claude/slash-command.js';
import { blocksOf, textOf } from './content.js';
import { GenericEvent } from './generic-event.js';
import { readToolResult, type ToolResult } from './tool-result.js';

const GENERATED_FLAGS: readonly string[] = ['isMeta', 'isSynthetic', 'isCompactSummary'];
const GENERATED_TEXT =
  /^(<(command-|local-command-|bash-(input|std)|task-notification|teammate-message|user-prompt-submit-hook)|\[Request interrupted by user|Caveat: The messages below were generated|This session is being continued from a previous)/;
const LEADING_CONTEXT = /^(\s*<(ide_\w+|system-reminder)>[\s\S]*?<\/\2>\s*)+/;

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

  /**
   * What a person wrote, without the context that an editor puts before it; `''` for an image alone.
   * `null` for all that is generated: tool results, command echoes, summaries, a subagent's instructions.
   */
  get prompt(): string | null {
    if (this.#isMarkedGenerated || this.isFromSubagent || this.toolResults.length > 0) return null;
    const text = this.text.replace(LEADING_CONTEXT, '');
    if (text === '') return blocksOf(asObject(this.raw.message).content, 'image').length > 0 ? '' : null;
    // A command that prompts the model is stored with this tag first, and one that the CLI runs by itself is not.
    if (text.startsWith('<command-message>')) return slashCommandOf(text);
    return GENERATED_TEXT.test(text) ? null : text;
  }

  /** The results that the entry carries. */
  get toolResults(): ToolResult[] {
    const blocks = blocksOf(asObject(this.raw.message).content, 'tool_result');
    return blocks.map((block) => readToolResult(block, this.raw));
  }

  get #isMarkedGenerated(): boolean {
    const { raw } = this;
    const origin = asObject(raw.origin).kind ?? 'human';
    return origin !== 'human' || raw.rowSource === 'harness' || GENERATED_FLAGS.some((flag) => raw[flag] === true);
  }
}
