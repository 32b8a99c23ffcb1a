import type { JsonObject } from '@activecli/events';
import { asObject, asStrings } from '@activecli/events/wire';
import { PermissionMode, type SpawnOptions } from '@activecli/session';
import { type LaunchContext, spawnerOptionsOf } from '@activecli/session/adapter';
import { isInProcessServer } from './mcp/mcp-bridge.js';
import type { ClaudeAdapterOptions } from './options.js';
import { GUARD_SETTINGS, HOOKS_ON } from './settings/guard.js';
import { sandboxSetting } from './settings/sandbox.js';
import { findingsOf } from './workspace/inspect.js';
import { escapeGlob } from './workspace/project-rules.js';
import { type SettingSource, settingSourcesFor } from './workspace/trust.js';

/** Settings that hold no secret and that the CLI reads as it starts, beside every switch and number. */
const STARTUP_SETTING =
  /^(permissions|sandbox|model|effortLevel|agent|outputStyle|plansDirectory|enabledPlugins|claudeMdExcludes|(disable|denied|allowed)\w+)$/;

/** What the command line and the handshake of one process have to agree on. */
export interface LaunchPlan {
  /** Whether the hook that judges tool calls is registered. It is there with no mode too, so that one can be chosen in place. */
  readonly isHooked: boolean;
  /** Whether {@link GUARD_SETTINGS} apply from the start. */
  readonly isGuarded: boolean;
  /** Whether the host turned the sandbox on. */
  readonly isSandboxed: boolean;
  /** The host's settings under ours. There is one object, because a second `--settings` would replace the first. */
  readonly settings: JsonObject | null;
  /** The settings files to load; `undefined` for all. */
  readonly settingSources: readonly SettingSource[] | undefined;
  /** The servers that the CLI itself connects to. */
  readonly externalServers: JsonObject | null;
  /** Whether settings and servers go in the handshake, which keeps the host's secrets out of argv. */
  readonly usesStdin: boolean;
  /** Whether the host's `price` or `budget` needs the tokens of every model call. */
  readonly isMetered: boolean;
  /** Laid over the host's environment. */
  readonly env: Readonly<Record<string, string>>;
}

export function planLaunch(claude: ClaudeAdapterOptions, options: SpawnOptions, context?: LaunchContext): LaunchPlan {
  const { gate, permissionMode } = options;
  const enforcesModes = claude.enforceModes !== false;
  const isMetered = options.price !== null || options.budget !== null;
  const servesHost = gate !== null || isMetered || options.hostTools !== null;
  const isHooked = enforcesModes || servesHost || Object.keys(claude.hooks ?? {}).length > 0;
  const isGuarded =
    gate !== null || (enforcesModes && permissionMode !== null && permissionMode !== PermissionMode.BYPASS);
  const sandbox = sandboxSetting(claude, options.workingDirectory);
  const findings = findingsOf(context);
  const leaks = findings?.leaks.flatMap((path) => [escapeGlob(path), `${escapeGlob(path)}/**`]) ?? [];
  const ours = {
    ...(isGuarded && GUARD_SETTINGS),
    ...(isHooked && { env: { ...asObject(claude.settings?.env), ...HOOKS_ON } }),
    ...(sandbox && { sandbox }),
    ...(leaks.length > 0 && { claudeMdExcludes: [...asStrings(claude.settings?.claudeMdExcludes), ...leaks] }),
  };
  const servers = Object.entries(claude.mcpServers ?? {}).filter(([, server]) => !isInProcessServer(server));
  return {
    isHooked,
    isGuarded,
    isSandboxed: sandbox !== null,
    settings: Object.keys(ours).length > 0 || claude.settings !== undefined ? { ...claude.settings, ...ours } : null,
    settingSources: settingSourcesFor(claude, findings?.isTrusted === true),
    externalServers: servers.length > 0 ? Object.fromEntries(servers) : null,
    usesStdin: claude.settings !== undefined || servers.length > 0,
    isMetered,
    env: { ...featureVariables(claude, options), ...(isHooked && HOOKS_ON) },
  };
}

/** The plan for a release that takes no settings in the handshake. {@link laterSettings} follow in a request. */
export function withoutHandshakeSettings(plan: LaunchPlan): LaunchPlan {
  const startup = Object.fromEntries(Object.entries(plan.settings ?? {}).filter(isForStartup));
  return { ...plan, usesStdin: false, settings: { ...startup, ...(plan.isHooked && { env: HOOKS_ON }) } };
}

/** The settings that may hold a secret, and so never go in argv. */
export function laterSettings(plan: LaunchPlan): JsonObject {
  return Object.fromEntries(Object.entries(plan.settings ?? {}).filter((setting) => !isForStartup(setting)));
}

/** The environment that the host chose for the CLI, as far as the host knows it. */
export function environmentOf(options: SpawnOptions): Readonly<Record<string, string | undefined>> {
  return spawnerOptionsOf(options.spawner, options).env;
}

/** Turns on what the CLI leaves off for a program, unless the host has a value of its own. */
function featureVariables(claude: ClaudeAdapterOptions, options: SpawnOptions): Record<string, string> {
  const names = ['CLAUDE_CODE_ENABLE_TODO_TOOLS'];
  if (claude.persist !== false) names.push('CLAUDE_CODE_ENABLE_SDK_FILE_CHECKPOINTING');
  const own = environmentOf(options);
  return Object.fromEntries(names.map((name) => [name, own[name] ?? 'true']));
}

function isForStartup([name, value]: [string, unknown]): boolean {
  return typeof value === 'boolean' || typeof value === 'number' || STARTUP_SETTING.test(name);
}
