import type { JsonObject } from '@activecli/events';
import type { Workspace } from '@activecli/session/adapter';
import { watchedTools } from './watched-tools.js';

/** Its own subagents that do more than read. */
const WRITERS: readonly string[] = ['generalist', 'browser_agent'];
const INVESTIGATOR = 'codebase_investigator';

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
  const watched = watchedTools(workspace.options.rules);
  const blind = watched.includes('read_file') ? [INVESTIGATOR] : [];
  const denial = { decision: 'deny', priority: 999 };
  return [
    { toolName: [...WRITERS, ...defined, ...blind], ...denial },
    ...[INVESTIGATOR, 'cli_help'].map((subagent) => ({ toolName: ['grep_search', ...watched], subagent, ...denial })),
  ];
}
