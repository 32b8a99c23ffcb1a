import type { JsonObject, ToolCallUpdate } from '@activecli/events';
import { underHostName } from '@activecli/events/wire';
import type { ConnectionHost } from '../adapter/adapter.js';
import { ActiveCliError, unsupported } from '../errors.js';
import { refuseLeaks, refuseOtherOpenings, refuseServersLikeHostTools, refuseWorkspaceCode } from '../kit/refusals.js';
import type { SharedAdapterOptions } from '../kit/shared-options.js';
import { onlyLooks } from '../modes/gate.js';
import { PermissionMode } from '../modes/permission-mode.js';
import { nameOfRule, restrictionsOf, restrictsTool } from '../options/rules.js';
import { Instructions } from '../workspace/instructions.js';
import type { Workspace } from '../workspace/workspace.js';
import type { AdapterDefinition, LaunchOptions } from './definition.js';
import type { ToolDefinition } from './tools.js';

type Definition = AdapterDefinition<JsonObject>;

/** Whether the CLI has tools that a mode would ask about, and never asks. */
export function runsUnasked({ request, tools }: Definition): boolean {
  return request === undefined && !Object.values(tools).every(isHarmless);
}

/** @throws `mode_unavailable` for a mode that the kit can't hold this CLI to. */
export function refuseMode(definition: Definition, mode: PermissionMode | null): void {
  const { name } = definition;
  if (mode === PermissionMode.AUTO) {
    throw new ActiveCliError('mode_unavailable', `${name} can't decide for itself. Choose another mode.`);
  }
  if (mode === null || mode === PermissionMode.BYPASS || !runsUnasked(definition)) return;
  throw new ActiveCliError(
    'mode_unavailable',
    `${name} never asks, so it can't be held to ${mode}. Its only mode is bypass.`,
  );
}

/** @throws `unsupported` for an option of the adapter that the definition does not honour. */
export function refuseSharedOptions({ name, supports = {} }: Definition, shared: SharedAdapterOptions): void {
  const { appendSystemPrompt, mcpServers = {} } = shared;
  if (appendSystemPrompt && !supports.appendSystemPrompt) throw unsupported(name, 'honour appendSystemPrompt');
  if (Object.keys(mcpServers).length > 0 && !supports.mcpServers) throw unsupported(name, 'be given mcpServers');
}

/** @throws `unsupported` or `mode_unavailable` for an option of a process that the definition does not honour. */
export function refuseOptions(definition: Definition, options: LaunchOptions): void {
  const { name, supports = {}, tools } = definition;
  refuseMode(definition, options.permissionMode);
  refuseOtherOpenings(name, options, supports);
  refuseServersLikeHostTools(options, Object.keys(options.mcpServers ?? {}));
  if (options.model !== null && !supports.model) throw unsupported(name, 'be given a model');
  if (options.gate !== null && runsUnasked(definition)) {
    throw unsupported(name, 'be held to a gate, or to a deny or ask rule, since it never asks');
  }
  const unasked = supports.readRules ? [] : Object.entries(tools).filter(([, tool]) => isHarmless(tool));
  const rule = restrictionsOf(options.rules).find((each) => unasked.some(([tool]) => restrictsTool(each, tool)));
  if (rule !== undefined)
    throw unsupported(name, `be held to the rule ${nameOfRule(rule)}, since that tool need not ask`);
}

/** @throws `mode_violated` for a call of a tool that may do anything, from a CLI that never asks and had to. */
export function refuseUnlistedCall(
  { name: agent, request }: Definition,
  { enforcedMode, options }: ConnectionHost,
  call: ToolCallUpdate,
): void {
  const mustAsk = options.gate !== null || (enforcedMode !== null && enforcedMode !== PermissionMode.BYPASS);
  if (request !== undefined || !mustAsk || call.kind !== 'other' || underHostName(call) !== call) return;
  const message = `${agent} called ${call.name} without the approval that it needed, and was stopped. Its adapter's tools must list that tool.`;
  throw new ActiveCliError('mode_violated', message);
}

/** Names what is left out of an untrusted workspace. @throws `unsupported` for what the CLI can't be kept from. */
export async function screenWorkspace(definition: Definition, workspace: Workspace, isTrusted: boolean): Promise<void> {
  const { name, supports = {}, protectedPaths = [], instructionFiles = ['AGENTS.md'] } = definition;
  const instructions = new Instructions(workspace, { names: instructionFiles, hasImports: true });
  await instructions.readIn(workspace.projectFolders);
  refuseLeaks(name, instructions.leaks);
  const settings = isTrusted ? [] : await workspace.existing(workspace.projectFolders, protectedPaths);
  if (supports.trustWorkspace) workspace.leaveOutUntrusted(settings);
  else refuseWorkspaceCode(name, settings);
}

function isHarmless({ kind }: ToolDefinition): boolean {
  return onlyLooks(kind) || kind === 'think';
}
