import type { Item, JsonObject } from '@activecli/events';
import { asObject, asObjects } from '@activecli/events/wire';
import type { UnrestoredChange } from '@activecli/session';
import type { Locate } from '../controls/cli-files.js';

/** How the CLI answers a call that it refused for its input or its name. */
const NOT_ATTEMPTED = /^<tool_use_error>(InputValidationError|Blocked|Error: No such tool)/;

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

/** The ids of the calls that are stored as failed or interrupted, though they never began. */
export function callsThatNeverRan(rows: readonly JsonObject[]): Set<unknown> {
  const ids = rows.flatMap((row) => {
    const isMarked =
      row.toolDenialBeforeRun === true || row.toolInputInvalid === true || row.toolCallEnded === 'stopped_before_run';
    return asObjects(asObject(row.message).content)
      .filter(({ is_error, content }) => is_error === true && (isMarked || NOT_ATTEMPTED.test(String(content))))
      .map(({ tool_use_id }) => tool_use_id);
  });
  return new Set(ids);
}

/** What the removed items did that no checkpoint covers. */
export function untrackedWork(
  removed: readonly Item[],
  neverRan: ReadonlySet<unknown>,
  locate: Locate,
): UnrestoredChange[] {
  const changes = removed.flatMap((item): UnrestoredChange[] => {
    if (item.type !== 'tool_call' || item.status === 'denied' || neverRan.has(item.id)) return [];
    const { detail, kind, name, parentId, status } = item;
    if (detail.type === 'edit') {
      const paths = parentId === null || status === 'failed' ? [] : detail.files.map(({ path }) => locate(path));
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
