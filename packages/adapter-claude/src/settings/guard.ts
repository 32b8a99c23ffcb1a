import type { JsonObject } from '@activecli/events';
import { PermissionMode } from '@activecli/session';

/** With `1`, in the environment or in any settings file, the CLI accepts hooks and never calls them. */
export const HOOKS_ON: Readonly<Record<string, string>> = { CLAUDE_CODE_SIMPLE: '0' };

/** Closes the ways around the adapter's hook. */
export const GUARD_SETTINGS: JsonObject = {
  // A skill's inline shell runs with no hook.
  disableSkillShellExecution: true,
  // Otherwise a classifier, not the host, decides some calls in plan mode.
  useAutoModeDuringPlan: false,
  // That hook lets the plan file be written, so a project must not be able to move it into the workspace.
  plansDirectory: '',
};

const COMMAND_RULES: readonly string[] = ['Bash', 'PowerShell', 'Monitor'];
const EDIT_RULES: readonly string[] = ['Write', 'Edit', 'NotebookEdit'];

/** The tools whose rules also cover this one, if it is one that {@link askRulesFor} can name. */
export function familyOf(toolName: string): readonly string[] | undefined {
  return [COMMAND_RULES, EDIT_RULES].find((family) => family.includes(toolName));
}

/**
 * The `ask` rules that hold a mode on a release that runs a call whose hook the host died before answering. They name
 * only what that hook asks about anyway. In plan mode the CLI asks about edits by itself.
 */
export function askRulesFor(mode: PermissionMode | null): readonly string[] {
  // A rule for a whole tool would come before the user's deny rules for its commands.
  const commands = COMMAND_RULES.map((tool) => (tool === 'Monitor' ? tool : `${tool}(**)`));
  if (mode === PermissionMode.ASK_BEFORE_EDIT) return [...commands, ...EDIT_RULES];
  return mode === PermissionMode.PLAN || mode === PermissionMode.AUTO_EDIT ? commands : [];
}
