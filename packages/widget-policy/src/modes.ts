import { oneOf } from './one-of.js';

/** How much an unattended agent may do. These are not the CLI's modes of the same names, nor `PermissionMode`. */
export type WidgetMode = 'default' | 'acceptEdits' | 'plan' | 'bypassPermissions' | 'dontAsk';

/** All five modes. */
export const WIDGET_MODES: readonly WidgetMode[] = Object.freeze([
  'default',
  'acceptEdits',
  'plan',
  'bypassPermissions',
  'dontAsk',
]);

/** The modes that a chat composer offers: all but `bypassPermissions`. */
export const COMPOSER_MODES: readonly WidgetMode[] = Object.freeze(
  WIDGET_MODES.filter((mode) => mode !== 'bypassPermissions'),
);

/** The modes that a settings panel offers. It is the only place to choose `bypassPermissions`. */
export const SETTINGS_PANEL_MODES: readonly WidgetMode[] = WIDGET_MODES;

export function checkMode(mode: unknown): WidgetMode {
  return oneOf('permissionMode', mode, WIDGET_MODES);
}
