import type { ModeUpdate, Update } from '../updates/update.js';

type Change = Exclude<Update, ModeUpdate>;

/**
 * A subagent's changes, marked as its own. Its turns are not the conversation's. What it was told is in the call that
 * launched it, and so is given, as context, only if that call is not in the log.
 */
export function asSubagents(changes: readonly Change[], parentId: string | undefined): Change[] {
  const origin = parentId === undefined ? { isFromSubagent: true } : { parentId };
  return changes.flatMap((change): Change[] => {
    if (change.type !== 'prompt') return change.type === 'turn_end' ? [] : [{ ...change, ...origin }];
    return parentId === undefined
      ? [{ type: 'notice', id: change.id, kind: 'context', text: change.text, ...origin }]
      : [];
  });
}
