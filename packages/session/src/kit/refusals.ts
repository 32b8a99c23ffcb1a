import { HOST_TOOL_SERVER } from '@activecli/events/wire';
import { ActiveCliError, invalidOption, unsupported } from '../errors.js';
import type { SpawnOptions } from '../options/spawn-options.js';
import type { Prompt } from '../turns/prompt.js';

/** The ways in which a CLI can open a conversation, beside a new one under an id of its own. */
export interface Openings {
  /** It can reopen a conversation by its id. */
  readonly resume?: boolean;
  /** It can go on from a conversation under a new id. */
  readonly fork?: boolean;
  /** It can give a new conversation the id that the host chose. */
  readonly sessionId?: boolean;
}

/** For `launch`. @throws `unsupported` if the options open the conversation in a way that the CLI lacks. */
export function refuseOtherOpenings(agent: string, { resume, fork, sessionId }: SpawnOptions, can: Openings): void {
  if (fork && !can.fork) throw unsupported(agent, 'fork a conversation. Resume it, or start a new one');
  if (resume && !fork && !can.resume) throw unsupported(agent, 'reopen a conversation. Start a new one');
  if (sessionId === null || resume || can.sessionId) return;
  const message = `${agent} picks the id of a new conversation itself. Leave sessionId out, and read it once the process is ready.`;
  throw new ActiveCliError('unsupported', message);
}

/** For a CLI that takes no images. @throws `unsupported` if the prompt has one. */
export function refuseImages(agent: string, { images }: Prompt): void {
  if (images.length > 0)
    throw new ActiveCliError('unsupported', `${agent} takes no images. Send the prompt without them.`);
}

/** For `launch`. @throws `invalid_option` if there are `hostTools`, and the tools of one of these MCP servers would be named like them. */
export function refuseServersLikeHostTools({ hostTools }: SpawnOptions, servers: readonly string[]): void {
  const alike = servers.find((name) => `${name}__`.startsWith(`${HOST_TOOL_SERVER}__`));
  if (hostTools === null || alike === undefined) return;
  throw invalidOption(
    `The tools of the MCP server "${alike}" would pass for hostTools. Rename mcpServers.${alike}, or that server in the agent's settings.`,
  );
}

/** For code that an agent would run unasked, and has no switch against. @throws `unsupported` if there is any. */
export function refuseWorkspaceCode(agent: string, [file]: readonly string[]): void {
  if (file === undefined) return;
  const message = `${agent} would run the code that ${file} holds or names, and can't be kept from it. If you trust the workspace, set trustWorkspace: true.`;
  throw new ActiveCliError('unsupported', message);
}

/** For instruction files that lead out, where the agent can't be kept from them. @throws `unsupported` if there is one. */
export function refuseLeaks(agent: string, [file]: readonly string[]): void {
  if (file === undefined) return;
  const message = `${agent} would send ${file} to its model, and that leads out of the workspace or to a secrets file. Remove the link, or add its folder to additionalDirectories.`;
  throw new ActiveCliError('unsupported', message);
}
