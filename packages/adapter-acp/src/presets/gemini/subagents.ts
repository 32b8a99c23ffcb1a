import type { JsonObject } from '@activecli/events';
import type { Workspace } from '@activecli/session/adapter';

/** Its own subagents that do more than read. */
const WRITERS: readonly string[] = ['generalist', 'browser_agent'];

/**
 * A subagent's request never reaches the client, and hangs the turn. So these rules deny whatever would make one ask.
 * @param owners - The folders whose `agents` Gemini CLI loads.
 */
export async function subagentRules(workspace: Workspace, owners: readonly string[]): Promise<JsonObject[]> {
  const { disk } = workspace;
  const files = await Promise.all(owners.map((folder) => disk.find(disk.path.join(folder, 'agents'), ['*.md'], 1)));
  const texts = await Promise.all(files.flat().map((file) => workspace.readText(file)));
  const local = texts.filter((text) => !/^kind: *["']?remote/m.test(text ?? ''));
  const defined = local.flatMap((text) => /^name: *["']?([\w-]+)/m.exec(text ?? '')?.[1] ?? []);
  return [
    { toolName: [...WRITERS, ...defined], decision: 'deny', priority: 999 },
    { toolName: 'grep_search', subagent: 'codebase_investigator', decision: 'deny', priority: 999 },
  ];
}
