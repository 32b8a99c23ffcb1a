import type { JsonObject, ToolCall } from '@activecli/events';
import { asObject, asString } from '@activecli/events/wire';
import { type Examination, type JsonRpc, pathsReadBy, readingsOf } from '@activecli/session/adapter';
import { mcpToolOf } from '../protocol/approvals.js';
import type { Handshake } from '../protocol/handshake.js';
import { applyRules } from '../workspace/project-rules.js';
import { allowsWriting } from './profile.js';

/** How Codex words a request that one of the user's rules asked for. Any other reason is the model's, to leave the sandbox. */
const BY_RULE = /^`.*` requires approval( by policy$|: )/s;

/** What the user's and the workspace's limits make of a request, and whether it only reads. */
export async function examine(
  rpc: JsonRpc,
  handshake: Handshake,
  entry: JsonObject,
  call: ToolCall,
): Promise<Examination> {
  const { config, policy, workspace } = handshake;
  const params = asObject(entry.params);
  switch (entry.method) {
    case 'item/commandExecution/requestApproval':
      return examineCommand(handshake, params, String(call.input.command));
    case 'item/fileChange/requestApproval':
      return {
        needsPerson: policy.profile !== null && !(await allowsWriting(rpc, policy.profile, workspace, call.paths)),
      };
    case 'mcpServer/elicitation/request': {
      const server = asObject(asObject(config.mcp_servers)[String(params.serverName)]);
      const tool = asObject(asObject(server.tools)[String(mcpToolOf(params))]);
      return { needsPerson: (tool.approval_mode ?? server.default_tools_approval_mode) === 'prompt' };
    }
    default:
      return {};
  }
}

/** Codex has no tool that reads, so a command that does nothing else counts as a read. */
async function examineCommand(
  { policy, rules, workspace }: Handshake,
  { reason, cwd, kind = 'command', additionalPermissions, networkApprovalContext }: JsonObject,
  line: string,
): Promise<Examination> {
  const ruling = await applyRules(rules, line);
  const asksForMore = Boolean(reason ?? additionalPermissions ?? networkApprovalContext) || kind !== 'command';
  const needsPerson =
    ruling.needsPerson || BY_RULE.test(asString(reason) ?? '') || (asksForMore && policy.profile !== null);
  const readings = policy.isGuarded && !policy.usersAskAboutAll && !asksForMore ? await readingsOf(line) : null;
  const folder = asString(cwd) ?? workspace.folder;
  const found = { ...ruling, needsPerson, cwd: folder };
  if (readings === null) return found;
  const { isAbsolute, sep } = workspace.disk.path;
  // A `..` is left for the kernel, which follows a link first.
  const locate = (path: string): string => (isAbsolute(path) ? path : `${folder}${sep}${path}`);
  const reads = readings.map((reading) => pathsReadBy(workspace, { ...reading, paths: reading.paths.map(locate) }));
  return { ...found, reads: [folder, ...(await Promise.all(reads)).flat()] };
}
