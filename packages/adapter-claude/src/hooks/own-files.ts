import { dirname, extname, join, sep } from 'node:path';
import type { JsonObject, ToolCall } from '@activecli/events';
import { asString } from '@activecli/events/wire';
import type { PermissionMode } from '@activecli/session';

/** What the CLI tells its model to read in its own folder, beside the present project's saved output. */
const OWN_FOLDERS: readonly string[] = ['plans', 'skills', 'plugins', 'commands', 'agents'];

/** Where it keeps the output of background commands, below the temporary folder. */
const TASK_OUTPUT = /[\\/]claude-\d+[\\/].+[\\/]tasks[\\/][\w-]+\.output$/;

/** The transcript is `<config>/projects/<folder>/<id>.jsonl`, which locates `<config>/plans` wherever the CLI runs. */
export function isInPlansFolder({ kind, paths }: ToolCall, hookInput: JsonObject): boolean {
  const transcript = asString(hookInput.transcript_path);
  if (kind !== 'edit' || hookInput.permission_mode !== 'plan' || !transcript || paths.length === 0) return false;
  const plans = join(transcript, '../../../plans');
  return paths.every((path) => extname(path) === '.md' && dirname(join(path)) === plans && !path.includes('..'));
}

/** Whether a call reads only files that the CLI made for its model, or that hold the user's skills. */
export function readsOwnFiles({ paths }: ToolCall, hookInput: JsonObject): boolean {
  const transcript = asString(hookInput.transcript_path);
  if (!transcript) return false;
  const folders = [dirname(transcript), ...OWN_FOLDERS.map((name) => join(transcript, '../../..', name))];
  const isOwn = (path: string): boolean =>
    TASK_OUTPUT.test(path) || folders.some((own) => `${path}${sep}`.startsWith(own + sep));
  return paths.every((path) => isOwn(join(path)));
}

/**
 * Whether the CLI itself asks before this call leaves the workspace. In auto mode it does not, nor in its own plan mode,
 * and old releases do not for a glob.
 */
export function asksOutside({ toolName }: ToolCall, hookInput: JsonObject, chosen: PermissionMode | null): boolean {
  const mode = hookInput.permission_mode;
  return toolName !== 'Glob' && mode !== 'auto' && (mode !== 'plan' || chosen !== null);
}
