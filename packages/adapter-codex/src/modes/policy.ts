import { isDeepStrictEqual } from 'node:util';
import type { JsonObject } from '@activecli/events';
import { asObject } from '@activecli/events/wire';
import { PermissionMode } from '@activecli/session';
import type { Workspace } from '@activecli/session/adapter';
import { trustLevelOf } from '../workspace/trust.js';
import { OWN_PROFILES, ownProfilesFor, usersProfileOf } from './profile.js';

const { ASK_BEFORE_EDIT, AUTO, BYPASS, PLAN } = PermissionMode;

const SANDBOXES = {
  'read-only': { type: 'readOnly', networkAccess: false },
  'workspace-write': { type: 'workspaceWrite', networkAccess: false },
  'danger-full-access': { type: 'dangerFullAccess' },
} as const;

type Sandbox = keyof typeof SANDBOXES;

/** Codex asks the adapter about each command and each patch. The mode decides who answers. */
const ASK_ABOUT_ALL = { approvalPolicy: 'untrusted', approvalsReviewer: 'user' } as const;

/** What fits the sandbox runs, and nothing may leave it. Only the user's own rules ask. */
const NEVER_LEAVE = {
  approvalPolicy: {
    granular: {
      sandbox_approval: false,
      request_permissions: false,
      rules: true,
      skill_approval: true,
      mcp_elicitations: true,
    },
  },
  approvalsReviewer: 'user',
} as const;

/** What the policies of one process depend on. */
export interface PolicyFacts {
  readonly workspace: Workspace;
  /** The settings in force. */
  readonly config: JsonObject;
  /** Whether the host overruled the user's record of trust. */
  readonly isTrustForced: boolean;
  /** Whether a gate, or a rule that Codex does not load, may refuse a call in any mode. */
  readonly mayRefuse: boolean;
}

/** When Codex asks, who answers, and what a command may touch, for each mode of one process. */
export class Policy {
  /** The mode that the thread opens in: the host's, or `ASK_BEFORE_EDIT` if neither host nor user has chosen anything. */
  readonly mode: PermissionMode | null;
  /** Whether the thread asks about every call. */
  readonly isGuarded: boolean;
  /** The user's own permission profile, if they have one. */
  readonly profile: string | null;
  readonly #facts: PolicyFacts;

  constructor(facts: PolicyFacts) {
    const { workspace, config, isTrustForced } = facts;
    const trust = isTrustForced ? null : trustLevelOf(workspace, config);
    const usersChoice = config.approval_policy ?? config.sandbox_mode ?? config.default_permissions ?? trust;
    this.#facts = facts;
    this.mode = workspace.options.permissionMode ?? (usersChoice === null ? ASK_BEFORE_EDIT : null);
    this.isGuarded = this.needsGuard(this.mode);
    this.profile = usersProfileOf(config);
  }

  /** The settings that the thread must be opened with. */
  get settings(): JsonObject {
    return this.profile === null ? {} : ownProfilesFor(this.profile, this.#facts.config);
  }

  /** Whether, with no mode, the user's own settings ask about each command. */
  get usersAskAboutAll(): boolean {
    return this.mode === null && this.#usersApprovals.approvalPolicy === 'untrusted';
  }

  /** Whether, with no mode, the user's own settings decline an MCP server's questions before the adapter sees them. */
  get declinesQuestions(): boolean {
    const { approvalPolicy } = this.#usersApprovals;
    const declines =
      approvalPolicy === 'never' || asObject(asObject(approvalPolicy).granular).mcp_elicitations === false;
    return this.mode === null && !this.isGuarded && declines;
  }

  /** The policy with which the thread is opened. With no mode it is the user's, whatever a resumed thread last had. */
  get forThread(): JsonObject {
    const { config, workspace } = this.#facts;
    const { additionalFolders, folder, options } = workspace;
    const roots = additionalFolders.length > 0 && { runtimeWorkspaceRoots: [folder, ...additionalFolders] };
    if (this.mode !== null) return { ...roots, ...this.#approvals(this.mode), ...this.#limits(this.mode) };
    const limits = config.default_permissions
      ? { permissions: config.default_permissions }
      : { sandbox: config.sandbox_mode ?? 'read-only' };
    return {
      ...roots,
      ...(options.resume && { ...this.#usersApprovals, ...limits }),
      ...(this.isGuarded && ASK_ABOUT_ALL),
    };
  }

  /** Whether every call must come to the adapter in that mode. */
  needsGuard(mode: PermissionMode | null): boolean {
    return this.#facts.mayRefuse || (mode !== null && mode !== AUTO && mode !== BYPASS);
  }

  /** The policy as `turn/start` takes it. A sandbox is stated in full, so that no setting adds folders or the network. */
  forTurn(mode: PermissionMode): JsonObject {
    if (this.profile !== null) return { ...this.#approvals(mode), ...this.#limits(mode) };
    const { config, workspace } = this.#facts;
    const users = asObject(config.sandbox_workspace_write);
    const folders = sandboxOf(mode) === 'workspace-write' && {
      writableRoots: workspace.additionalFolders,
      // Codex would leave a `.git` folder in `/tmp`, which a host with its own `TMPDIR` does not need.
      excludeSlashTmp: Boolean(workspace.options.env.TMPDIR) || users.exclude_slash_tmp === true,
      excludeTmpdirEnvVar: users.exclude_tmpdir_env_var === true,
    };
    return { ...this.#approvals(mode), sandboxPolicy: { ...SANDBOXES[sandboxOf(mode)], ...folders } };
  }

  /** The mode that the opened thread is in: the intended one if Codex took its policy, else whichever fits, or `null`. */
  modeOf(thread: JsonObject): PermissionMode | null {
    const { approvalPolicy, approvalsReviewer } = thread;
    const sandboxType = asObject(thread.sandbox).type;
    const fits = (mode: PermissionMode): boolean => {
      const hasSandbox = sandboxType === SANDBOXES[sandboxOf(mode)].type;
      const hasProfile = asObject(thread.activePermissionProfile).id === this.#limits(mode).permissions;
      const hasLimits = this.profile === null ? hasSandbox : hasProfile && (mode !== PLAN || hasSandbox);
      return hasLimits && isDeepStrictEqual({ approvalPolicy, approvalsReviewer }, this.#approvals(mode));
    };
    if (this.mode !== null && fits(this.mode)) return this.mode;
    if (approvalPolicy === 'never' && sandboxType === 'dangerFullAccess') return BYPASS;
    return [ASK_BEFORE_EDIT, AUTO].find(fits) ?? null;
  }

  get #usersApprovals(): JsonObject {
    const { config, workspace } = this.#facts;
    const byTrust = trustLevelOf(workspace, config) === 'untrusted' ? 'untrusted' : 'on-request';
    return {
      approvalPolicy: config.approval_policy ?? byTrust,
      approvalsReviewer: config.approvals_reviewer ?? 'user',
    };
  }

  /** What Codex's reviewer decides never reaches a gate. Under `never`, Codex would decline an MCP server's questions. */
  #approvals(mode: PermissionMode): JsonObject {
    if (this.isGuarded || this.needsGuard(mode)) return ASK_ABOUT_ALL;
    if (this.profile !== null) return NEVER_LEAVE;
    return mode === AUTO ? { approvalPolicy: 'on-request', approvalsReviewer: 'auto_review' } : ASK_ABOUT_ALL;
  }

  /** A sandbox that is named replaces the user's profile, so with a profile none is. */
  #limits(mode: PermissionMode): { readonly sandbox?: Sandbox; readonly permissions?: string } {
    const sandbox = sandboxOf(mode);
    if (this.profile === null) return { sandbox };
    return { permissions: sandbox === 'danger-full-access' ? this.profile : OWN_PROFILES[sandbox] };
  }
}

function sandboxOf(mode: PermissionMode): Sandbox {
  if (mode === PLAN) return 'read-only';
  return mode === BYPASS ? 'danger-full-access' : 'workspace-write';
}
