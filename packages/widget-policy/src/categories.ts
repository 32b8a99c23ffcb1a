import type { ToolKind } from '@activecli/events';
import type { PermissionPolicy } from './policy.js';

/** A column of the matrix: a field of the policy, or `safeRead`, which no policy restricts. */
export type ToolCategory = keyof PermissionPolicy | 'safeRead';

/** The category of each of the ten tool kinds. */
export const TOOL_CATEGORIES: Readonly<Record<ToolKind, ToolCategory>> = Object.freeze({
  edit: 'fileEdit',
  delete: 'fileEdit',
  move: 'fileEdit',
  execute: 'bash',
  fetch: 'webFetch',
  other: 'mcpTool',
  read: 'safeRead',
  search: 'safeRead',
  think: 'safeRead',
  switch_mode: 'safeRead',
});

export function categoryOf(kind: unknown): ToolCategory {
  const isKnown = typeof kind === 'string' && Object.hasOwn(TOOL_CATEGORIES, kind);
  return TOOL_CATEGORIES[isKnown ? (kind as ToolKind) : 'other'];
}
