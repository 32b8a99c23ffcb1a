import type { JsonObject } from '@activecli/events';
import { asObject } from '@activecli/events/wire';
import { PermissionMode, type SpawnOptions } from '@activecli/session';
import { isInProcessServer } from './mcp/mcp-bridge.js';
import type { ClaudeAdapterOptions } from './options.js';

/** With `1`, in the environment or in any settings file, the CLI accepts hooks and never calls them. */
export const HOOKS_ON: Readonly<Record<string, string>> = { CLAUDE_CODE_SIMPLE: '0' };

/** Closes the ways around the gate's hook. */
export const GUARD_SETTINGS: JsonObject = {
  // A skill's inline shell runs with no hook.
  disableSkillShellExecution: true,
  // Otherwise a classifier, not the host, decides some calls in plan mode.
  useAutoModeDuringPlan: false,
  // The gate lets the plan file be written, so a project must not be able to move it into the workspace.
  plansDirectory: '',
};

/** What the command line and the handshake of one process have to agree on. */
export interface LaunchPlan {
  /** Whether the gate's hook is registered. It is there with no mode too, so that one can be chosen in place. */
  readonly isHooked: boolean;
  /** Whether {@link GUARD_SETTINGS} apply from the start. */
  readonly isGuarded: boolean;
  /** The host's settings under ours. There is one object, because a second `--settings` would replace the first. */
  readonly settings: JsonObject | null;
  /** The servers that the CLI itself connects to. */
  readonly externalServers: JsonObject | null;
  /** Whether settings and servers go in the handshake, which keeps the host's secrets out of argv. */
  readonly usesStdin: boolean;
}

export function planLaunch(claude: ClaudeAdapterOptions, { gate, permissionMode }: SpawnOptions): LaunchPlan {
  const enforcesModes = claude.enforceModes !== false;
  const isHooked = enforcesModes || gate !== null || Object.keys(claude.hooks ?? {}).length > 0;
  const isGuarded =
    gate !== null || (enforcesModes && permissionMode !== null && permissionMode !== PermissionMode.BYPASS);
  const guard = {
    ...(isGuarded && GUARD_SETTINGS),
    ...(isHooked && { env: { ...asObject(claude.settings?.env), ...HOOKS_ON } }),
  };
  const servers = Object.entries(claude.mcpServers ?? {}).filter(([, server]) => !isInProcessServer(server));
  return {
    isHooked,
    isGuarded,
    settings: isHooked || claude.settings !== undefined ? { ...claude.settings, ...guard } : null,
    externalServers: servers.length > 0 ? Object.fromEntries(servers) : null,
    usesStdin: claude.settings !== undefined || servers.length > 0,
  };
}
