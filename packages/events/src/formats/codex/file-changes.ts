import { asObject, asString, type JsonObject } from '../../json.js';
import { diffOf } from '../../updates/diff.js';
import type { FileChange } from '../../updates/tool-detail.js';

/** Reads one `{ path, kind: { type, move_path }, diff }`. For an added or deleted file, `diff` is its whole content. */
export function readFileChange(change: JsonObject): FileChange {
  const path = asString(change.path) ?? '';
  const diff = asString(change.diff) ?? '';
  const { type, move_path } = asObject(change.kind);
  // Codex also says `add` for a file that it overwrites.
  if (type === 'add') return { path, change: 'write', diff: diffOf('', diff), content: diff };
  if (type === 'delete') return { path, change: 'delete', diff: diffOf(diff, '') };
  const movedTo = asString(move_path);
  if (movedTo === null) return { path, change: 'update', diff };
  return { path, change: 'move', diff: diff.replace(`\n\nMoved to: ${movedTo}`, ''), movedTo };
}
