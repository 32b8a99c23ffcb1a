import type { JsonObject } from '@activecli/events';
import { ClaudeVersion, needsUpdate } from '../versions.js';
import type { RunningCli } from './running-cli.js';

/**
 * Finds the release of a CLI that has answered `initialize`.
 * @throws `unsupported` if it is before the minimum.
 */
export async function detectVersion(cli: RunningCli, reply: JsonObject): Promise<ClaudeVersion> {
  // Every release describes its account. A program that doesn't is a stand-in, which may answer nothing else.
  const mustAsk = reply.claude_code_version === undefined && reply.account !== undefined;
  const version = mustAsk ? await askVersion(cli) : new ClaudeVersion(reply.claude_code_version);
  if (!version.isSupported) throw needsUpdate(version.number);
  return version;
}

async function askVersion({ control }: RunningCli): Promise<ClaudeVersion> {
  // The oldest releases never answer a request that they don't know, so one that they do know marks the end of the wait.
  const reply = await Promise.race([control.request('get_binary_version'), control.request('mcp_status')]).catch(
    () => null,
  );
  if (reply?.version === undefined) throw needsUpdate(null);
  return new ClaudeVersion(reply.version);
}
