import type { Item } from '@activecli/events';
import type { UnrestoredChange } from '@activecli/session';
import type { Locate } from '../controls/cli-files.js';

export function editedSince(path: string): UnrestoredChange {
  return {
    reason: 'edited_since',
    path,
    description: `${path} was changed by something other than the agent's edits.`,
  };
}

export function untracked(path: string): UnrestoredChange {
  return { reason: 'untracked', path, description: `Claude Code could not restore ${path}.` };
}

/** What the removed items did that no checkpoint covers. */
export function untrackedWork(removed: readonly Item[], hasCheckpoint: boolean, locate: Locate): UnrestoredChange[] {
  const changes = removed.flatMap((item): UnrestoredChange[] => {
    if (item.type !== 'tool_call' || item.status === 'denied') return [];
    const { detail, kind, name, parentId, status } = item;
    if (detail.type === 'edit') {
      const paths = status === 'failed' ? [] : detail.files.map(({ path }) => locate(path));
      if (parentId === null) return hasCheckpoint ? [] : paths.map(untracked);
      return paths.map((path) => ({ reason: 'subagent', path, description: `A subagent edited ${path}.` }));
    }
    if (detail.type === 'subagent') {
      // Its own calls say more, where they are known.
      if (removed.some((other) => other.parentId === item.id)) return [];
      return [{ reason: 'subagent', path: null, description: `A subagent may have changed files: ${detail.subject}` }];
    }
    if (kind !== 'execute' && kind !== 'other') return [];
    const what =
      detail.type === 'command'
        ? `A command may have changed files: ${detail.command}`
        : `${name} may have changed files.`;
    return [{ reason: 'command', path: null, description: what }];
  });
  return [...new Map(changes.map((change) => [change.description, change])).values()];
}
