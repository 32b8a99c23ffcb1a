import type { JsonObject } from '@activecli/events';
import { asObject } from '@activecli/events/wire';
import { ActiveCliError } from '@activecli/session';
import type { Workspace } from '@activecli/session/adapter';
import { parse } from 'jsonc-parser';

/** A settings file, which may have comments. One that is absent is empty, and of a damaged one the rest is read. */
export async function readSettings(workspace: Workspace, path: string): Promise<JsonObject> {
  return parseSettings((await workspace.readText(path)) ?? '');
}

export function parseSettings(text: string): JsonObject {
  return asObject(parse(text, [], { allowTrailingComma: true }));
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
