import { asObject, asString, type JsonObject, parseObject } from '../../json.js';
import type { PromptUpdate, TextUpdate, ToolCallUpdate } from '../../updates/update.js';
import { textOfParts } from './logged-items.js';

/** Is in the id of each item of another conversation that `CodexAdapter` has put into a thread. */
export const CODEX_SEED_MARK: string = '_seed_';

/** Begins the output of such a call that failed, since Codex's items have no field for that. */
export const CODEX_SEED_FAILURE: string = 'The call failed.\n';

/** The update for a row of a rollout that holds such an item; `null` for any other row. */
export function readSeededItem({ type, payload }: JsonObject): PromptUpdate | TextUpdate | ToolCallUpdate | null {
  const item = asObject(payload);
  if (type !== 'response_item' || !asString(item.id)?.includes(CODEX_SEED_MARK)) return null;
  const id = String(item.call_id ?? item.id);
  if (item.type === 'message') {
    const text = textOfParts(item.content, '');
    return item.role === 'user' ? { type: 'prompt', id, text } : { type: 'text', id, text, isDone: true };
  }
  if (item.type === 'function_call') {
    const input = parseObject(asString(item.arguments) ?? '') ?? {};
    const detail = { type: 'other', subject: '', otherInput: input } as const;
    return { type: 'tool_call', id, name: String(item.name), kind: 'other', input, detail, status: 'pending' };
  }
  const output = textOfParts(item.output, '\n');
  return output.startsWith(CODEX_SEED_FAILURE)
    ? { type: 'tool_call', id, status: 'failed', output: output.slice(CODEX_SEED_FAILURE.length) }
    : { type: 'tool_call', id, status: 'succeeded', output };
}
