export type { ToolKind } from '@activecli/events';
export { type AcpPermissionOutcome, type AcpPermissionRequest, decidePermission } from './acp.js';
export { TOOL_CATEGORIES, type ToolCategory } from './categories.js';
export { type Decision, decideByKind } from './matrix.js';
export { COMPOSER_MODES, SETTINGS_PANEL_MODES, WIDGET_MODES, type WidgetMode } from './modes.js';
export { DEFAULT_PERMISSION_POLICY, mergePolicy, type PermissionPolicy, type PolicyValue } from './policy.js';
export { DEFAULT_SETTINGS, restoreSettings, type WidgetSettings } from './settings.js';
