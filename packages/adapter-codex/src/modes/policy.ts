import type { JsonObject } from '@activecli/events';
import { asObject } from '@activecli/events/wire';
import { PermissionMode } from '@activecli/session';

const SANDBOXES = {
  'read-only': { type: 'readOnly', networkAccess: false },
  // Stated in full, so that no configuration adds folders or the network.
  'workspace-write': { type: 'workspaceWrite', writableRoots: [], networkAccess: false },
  'danger-full-access': { type: 'dangerFullAccess' },
} as const;

/** When Codex asks, who answers, and what a command may touch. */
type Policy = {
  readonly approvalPolicy: string;
  readonly approvalsReviewer: string;
  readonly sandbox: keyof typeof SANDBOXES;
};

/** Codex asks the adapter about each command and each patch. The mode decides who answers. */
const ASK_ABOUT_ALL = { approvalPolicy: 'untrusted', approvalsReviewer: 'user' } as const;

/** Whether every call must come to the adapter, because the mode or a gate may refuse it. */
export function needsGuard(mode: PermissionMode | null, hasGate: boolean): boolean {
  return hasGate || (mode !== null && mode !== PermissionMode.AUTO && mode !== PermissionMode.BYPASS);
}

/** The policy with which a thread is opened. With no mode it is the user's, whatever a resumed thread last had. */
export function threadPolicyFor(mode: PermissionMode | null, isGuarded: boolean, resumedWith?: JsonObject): JsonObject {
  if (mode !== null) return policyFor(mode, isGuarded);
  const users = resumedWith && {
    approvalPolicy: resumedWith.approval_policy ?? 'on-request',
    approvalsReviewer: resumedWith.approvals_reviewer ?? 'user',
    sandbox: resumedWith.sandbox_mode ?? 'read-only',
  };
  return { ...users, ...(isGuarded && ASK_ABOUT_ALL) };
}

/**
 * The policy as `turn/start` takes it.
 * @param hasOwnTemp - Whether the host set `TMPDIR`. `/tmp` is then left out, where Codex would leave a `.git` folder.
 */
export function turnPolicyFor(mode: PermissionMode, isGuarded: boolean, hasOwnTemp: boolean): JsonObject {
  const { sandbox, ...approvals } = policyFor(mode, isGuarded);
  const temp = sandbox === 'workspace-write' && hasOwnTemp && { excludeSlashTmp: true };
  return { ...approvals, sandboxPolicy: { ...SANDBOXES[sandbox], ...temp } };
}

/** The mode that an opened thread is in: the chosen one if Codex took its policy, else whichever fits, or `null`. */
export function modeOf(thread: JsonObject, chosen: PermissionMode | null, isGuarded: boolean): PermissionMode | null {
  const sandboxType = asObject(thread.sandbox).type;
  const fits = (mode: PermissionMode): boolean => {
    const { approvalPolicy, approvalsReviewer, sandbox } = policyFor(mode, isGuarded);
    const hasApprovals = thread.approvalPolicy === approvalPolicy && thread.approvalsReviewer === approvalsReviewer;
    return hasApprovals && sandboxType === SANDBOXES[sandbox].type;
  };
  if (chosen !== null && fits(chosen)) return chosen;
  if (thread.approvalPolicy === 'never' && sandboxType === 'dangerFullAccess') return PermissionMode.BYPASS;
  return [PermissionMode.ASK_BEFORE_EDIT, PermissionMode.AUTO].find(fits) ?? null;
}

function policyFor(mode: PermissionMode, isGuarded: boolean): Policy {
  if (mode === PermissionMode.PLAN) return { ...ASK_ABOUT_ALL, sandbox: 'read-only' };
  // Under `never`, Codex would decline an MCP server's questions itself.
  if (mode === PermissionMode.BYPASS) return { ...ASK_ABOUT_ALL, sandbox: 'danger-full-access' };
  // What Codex's reviewer decides never reaches a gate.
  if (mode === PermissionMode.AUTO && !isGuarded) {
    return { approvalPolicy: 'on-request', approvalsReviewer: 'auto_review', sandbox: 'workspace-write' };
  }
  return { ...ASK_ABOUT_ALL, sandbox: 'workspace-write' };
}
