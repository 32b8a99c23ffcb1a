import type { Item } from '@activecli/events';

/** What an agent adds to the start of every conversation. */
const GENERATED = /^<(system-reminder|session_context)>/;

/**
 * By an item's id, what a subagent was told to do, where the call that says so is not in the log. It is the context
 * that comes before the subagent's work: first of all, or after the answer of the subagent before.
 *
 * @param orphans - The ids of the items of such subagents.
 */
export function subagentTasksIn(items: readonly Item[], orphans: ReadonlySet<string>): Map<string, string> {
  const tasks = new Map<string, string>();
  let isAtWork = false;
  for (const item of items) {
    if (!orphans.has(item.id)) continue;
    if (item.type !== 'notice') isAtWork = item.type !== 'text';
    else if (item.kind === 'context' && !isAtWork && !GENERATED.test(item.text)) tasks.set(item.id, item.text);
  }
  return tasks;
}
