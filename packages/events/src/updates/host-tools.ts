import type { ToolCall } from '../tool-call.js';
import type { Update } from './update.js';

/** The name of the MCP server, or of the namespace, under which an agent is given its host's tools. */
export const HOST_TOOL_SERVER = 'activecli';

/** Each agent joins the server's name to a tool's in its own way. */
const PREFIX = /^(?:mcp__activecli__|mcp_activecli_|activecli[_-])(?=[A-Za-z])/;

/** The host's name for the tool that an agent calls; `null` if it is none of a host's. */
export function hostToolNameOf({ toolName, kind }: Pick<ToolCall, 'toolName' | 'kind'>): string | null {
  return kind === 'other' && PREFIX.test(toolName) ? toolName.replace(PREFIX, '') : null;
}

/** The update, with the host's own name for a tool of the host's. */
export function underHostName(update: Update): Update {
  if (update.type !== 'tool_call' || update.name === undefined) return update;
  const name = hostToolNameOf({ toolName: update.name, kind: update.kind ?? 'other' });
  return name === null ? update : { ...update, name };
}
