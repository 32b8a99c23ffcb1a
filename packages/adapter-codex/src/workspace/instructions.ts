import type { JsonObject } from '@activecli/events';
import { asNumber, asStrings } from '@activecli/events/wire';
import { Instructions, type Workspace } from '@activecli/session/adapter';
import { trustLevelOf } from './trust.js';

/**
 * The workspace's instructions, where the adapter must load them in Codex's place; otherwise `null`. Codex loads none in
 * a folder that is marked as untrusted, and follows a link wherever it leads.
 */
export async function instructionsToGive(workspace: Workspace, config: JsonObject): Promise<string | null> {
  const limit = asNumber(config.project_doc_max_bytes) ?? undefined;
  if (limit === 0) return null;
  const names = ['AGENTS.override.md', 'AGENTS.md', ...asStrings(config.project_doc_fallback_filenames)];
  const files = new Instructions(workspace, { names, hasImports: false, isFirstOnly: true });
  const text = await files.readIn(workspace.projectFolders);
  return files.leaks.length > 0 || trustLevelOf(workspace, config) === 'untrusted' ? text.slice(0, limit) : null;
}
