import { checkMode, type WidgetMode } from './modes.js';
import { DEFAULT_PERMISSION_POLICY, mergePolicy, type PermissionPolicy } from './policy.js';

/** What a widget's user has chosen. Store it with `JSON.stringify`, and read it with {@link restoreSettings}. */
export interface WidgetSettings {
  /** The version of the stored format. */
  readonly version: 1;
  /** The widget mode that the user chose. */
  readonly permissionMode: WidgetMode;
  /** The policy that the user chose, with every field filled in. */
  readonly permissionPolicy: PermissionPolicy;
}

/** The settings of a widget that has none stored: `acceptEdits`, with the default policy. */
export const DEFAULT_SETTINGS: WidgetSettings = Object.freeze({
  version: 1,
  permissionMode: 'acceptEdits',
  permissionPolicy: DEFAULT_PERMISSION_POLICY,
});

/**
 * Reads stored settings, and never throws. Nothing stored gives {@link DEFAULT_SETTINGS}. Anything invalid, or of a
 * later format, gives mode `default`, which allows nothing: the user may have chosen less than `acceptEdits`.
 *
 * @param stored - The JSON text, as `localStorage.getItem` returns it.
 * @param onInvalid - Told what was wrong, so that the user can be.
 */
export function restoreSettings(
  stored: string | null | undefined,
  onInvalid?: (problem: string) => void,
): WidgetSettings {
  if (stored === null || stored === undefined) return DEFAULT_SETTINGS;
  try {
    // `trim` also drops the byte order mark that some editors save.
    const { version = 1, permissionMode, permissionPolicy, ...rest } = { ...JSON.parse(stored.trim()) };
    if (version !== 1) throw new TypeError(`This release reads settings of version 1, not ${JSON.stringify(version)}.`);
    const mode = checkMode(permissionMode);
    const [unknown] = Object.keys(rest);
    if (unknown !== undefined) throw new TypeError(`There is no setting ${JSON.stringify(unknown)}.`);
    return Object.freeze({ version, permissionMode: mode, permissionPolicy: mergePolicy(permissionPolicy) });
  } catch (error) {
    onInvalid?.(error instanceof SyntaxError ? 'The settings are not valid JSON.' : (error as Error).message);
    return Object.freeze({ ...DEFAULT_SETTINGS, permissionMode: 'default' });
  }
}
