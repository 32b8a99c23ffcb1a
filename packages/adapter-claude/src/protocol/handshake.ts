import type { JsonObject } from '@activecli/events';
import { ActiveCliError } from '@activecli/session';
import { findDeadHooks } from '../hooks/hook-events.js';
import type { ConnectionParts } from './connection-parts.js';
import { detectVersion } from './detect-version.js';
import type { RunningCli } from './running-cli.js';

/** Gives the CLI its options, and confirms each one that the host relies on. */
export async function handshake(parts: ConnectionParts): Promise<void> {
  const { cli, hooks, mcp, meter, modes, settings, spending } = parts;
  const fields = { ...optionFields(cli), ...mcp.handshakeFields, hooks: hooks.registrations };
  const replying = cli.control.request('initialize', fields, (body) => modes.report(body.current_permission_mode));
  const [reply, atStart] = await Promise.all([replying, settings.readAhead()]);
  cli.handshakeReply = reply;
  cli.version = await detectVersion(cli, reply);
  checkConfirmations(cli, reply);
  for (const error of findDeadHooks(cli.claude.hooks ?? {}, cli.version)) cli.host.reportError(error);
  await settings.start(atStart);
  await modes.confirmAtStart();
  await mcp.start();
  await spending.start();
  await meter.start();
}

/** The options that travel in `initialize`, where their size is no problem and no other process can read them. */
function optionFields({ claude, findings, outputSchema, plan }: RunningCli): JsonObject {
  const { systemPrompt } = claude;
  const appendSystemPrompt =
    [claude.appendSystemPrompt, findings?.instructions].filter(Boolean).join('\n\n') || undefined;
  return {
    systemPrompt: systemPrompt === undefined ? undefined : [systemPrompt],
    appendSystemPrompt,
    // A resumed conversation would otherwise keep the system prompt that it began with.
    systemPromptSnapshot: (systemPrompt ?? appendSystemPrompt) === undefined ? undefined : false,
    agents: claude.agents,
    jsonSchema: outputSchema,
    forwardSubagentText: true,
    settings: (plan.usesStdin && plan.settings) || undefined,
    mcpServers: plan.externalServers ?? undefined,
  };
}

/** @throws `unsupported` if the CLI would run without something that its release should have confirmed. */
function checkConfirmations({ host, plan, version }: RunningCli, reply: JsonObject): void {
  const refuse = (what: string): never => {
    const message = `Claude Code ${version.number ?? 'of unknown version'} ${what}. Update it with \`claude update\`.`;
    throw new ActiveCliError('unsupported', message);
  };
  if (plan.isHooked && reply.hooks_applied === false) refuse('did not accept the hook that enforces permissions');
  if (host.options.gate !== null && version.has('hookOnFailure') && reply.hook_on_failure_supported !== true) {
    refuse('has no hooks that fail closed, which a gate needs');
  }
  if (!plan.usesStdin || !version.has('settingsInHandshake')) return;
  if (plan.settings !== null && reply.settings_applied !== true) refuse('did not apply the settings');
  if (plan.externalServers !== null && reply.mcp_servers_applied !== true) refuse('did not accept the MCP servers');
}
