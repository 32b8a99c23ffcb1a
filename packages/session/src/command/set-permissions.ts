import { ActiveCliError } from '../errors.js';
import type { PermissionMode, PermissionModeInput } from '../modes/permission-mode.js';
import { checkOption, toMode } from '../options/spawn-options.js';
import type { CommandParts } from './command-parts.js';

export function setPermissions({ processes, queue }: CommandParts, input: PermissionModeInput, options: unknown): void {
  checkOption('permissionMode', input);
  // A caller may pass this method as a callback, which is then given an index or the like.
  const { now = false, ...rest }: { now?: unknown } = typeof options === 'object' ? { ...options } : {};
  if (typeof now !== 'boolean' || Object.keys(rest).length > 0 || options === true) {
    throw new ActiveCliError('invalid_option', 'The only option of setPermissions is { now: true }.');
  }
  const mode = toMode(input) as PermissionMode;
  processes.requestedMode = mode;
  if (!now) return;
  queue.limitModes(mode);
  processes.current?.switcher.limit(mode);
}
