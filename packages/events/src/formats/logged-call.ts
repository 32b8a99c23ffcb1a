import { asString, type JsonObject } from '../json.js';
import type { ToolCall } from '../tool-call.js';
import { diffOf } from '../updates/diff.js';
import type { FileChange, Question } from '../updates/tool-detail.js';
import type { ToolCallUpdate } from '../updates/update.js';
import { acpDetailOf } from './acp/tool-detail.js';
import { readFileChange } from './codex/file-changes.js';
import { changesIn } from './codex/rollout-calls.js';

/** A tool call in the log of an agent that is driven over ACP. */
export interface LoggedCall extends Pick<ToolCall, 'kind' | 'input'> {
  readonly id: string;
  readonly name: string;
  /** The file that its input names. */
  readonly path: string | null;
  readonly changes: readonly FileChange[];
  readonly questions?: readonly Question[];
}

/** The update that shows such a call, with the detail that it has live. */
export function showCall(call: LoggedCall, exitCode: number | null = null): ToolCallUpdate {
  const { id, name, kind, input, path, changes, questions } = call;
  const changed = changes.flatMap((change) => [change.path, change.movedTo ?? change.path]);
  const paths = [...new Set(path === null ? changed : [path])];
  const title = asString(input.description) ?? asString(input.query) ?? '';
  const detail = acpDetailOf(
    { toolUseId: id, toolName: name, kind, input, paths },
    { title, changes, exitCode, questions },
  );
  return { type: 'tool_call', id, name, kind, input, detail };
}

/** What an edit's input changes: by a whole `content`, by `before` and `after`, or by a `patch` in Codex's format. */
export function changesOfEdit(path: string | null, { content, before, after, patch }: JsonObject): FileChange[] {
  if (typeof patch === 'string') return changesIn(patch).map(readFileChange);
  if (path === null) return [];
  if (typeof content === 'string') return [{ path, change: 'write', diff: diffOf('', content), content }];
  return [{ path, change: 'update', diff: diffOf(asString(before) ?? '', asString(after) ?? '') }];
}

/** A finished edit of one file, with what its result says: whether the file is new, and the diff that was applied. */
export function withEditResult(call: LoggedCall, isNew: boolean, diff: unknown): LoggedCall {
  const [only, second] = call.changes;
  if (only === undefined || second !== undefined || call.path === null) return call;
  const hunks = /^@@ [\s\S]*/m.exec(asString(diff) ?? '')?.[0];
  if (hunks === undefined && !isNew) return call;
  return { ...call, changes: [{ path: only.path, change: isNew ? 'create' : 'update', diff: hunks ?? only.diff }] };
}
