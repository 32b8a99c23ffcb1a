import type { JsonObject } from '@activecli/events';
import { asObject, asObjects, asString } from '@activecli/events/wire';
import { ActiveCliError, type Description, type SpawnOptions } from '@activecli/session';
import type { LaunchPlan } from '../launch-plan.js';
import type { ClaudeAdapterOptions } from '../options.js';

/** The options that travel in `initialize`, where their size is no problem and no other process can read them. */
export function handshakeFields(claude: ClaudeAdapterOptions, plan: LaunchPlan): JsonObject {
  const { systemPrompt, appendSystemPrompt } = claude;
  return {
    systemPrompt: systemPrompt === undefined ? undefined : [systemPrompt],
    appendSystemPrompt,
    // A resumed conversation would otherwise keep the system prompt that it began with.
    systemPromptSnapshot: (systemPrompt ?? appendSystemPrompt) === undefined ? undefined : false,
    agents: claude.agents,
    jsonSchema: claude.outputSchema,
    settings: (plan.usesStdin && plan.settings) || undefined,
    mcpServers: plan.externalServers ?? undefined,
  };
}

/** @throws `unsupported` if the CLI would run without something that the host relies on. */
export function checkHandshake(reply: JsonObject, plan: LaunchPlan, options: SpawnOptions): void {
  const refuse = (what: string): never => {
    const version = asString(reply.claude_code_version) ?? 'of unknown version';
    throw new ActiveCliError('unsupported', `Claude Code ${version} ${what}. Update it with \`claude update\`.`);
  };
  if (plan.isHooked && reply.hooks_applied === false) refuse('did not accept the hook that enforces permissions');
  if (options.gate !== null && reply.hook_on_failure_supported !== true) {
    refuse('has no hooks that fail closed, which a gate needs');
  }
  if (plan.usesStdin && plan.settings !== null && reply.settings_applied !== true) refuse('did not apply the settings');
  if (plan.externalServers !== null && reply.mcp_servers_applied !== true) refuse('did not accept the MCP servers');
}

export function toDescription(reply: JsonObject, settingsReply: JsonObject): Description {
  const text = (value: unknown): string => asString(value) ?? '';
  return {
    commands: asObjects(reply.commands).map((entry) => ({
      name: text(entry.name),
      description: text(entry.description),
    })),
    models: asObjects(reply.models).map((entry) => ({
      id: text(entry.value),
      name: text(entry.displayName),
      description: text(entry.description),
    })),
    settings: asObject(settingsReply.effective),
    raw: reply,
  };
}
