import type { JsonObject } from '@activecli/events';
import { asObject } from '@activecli/events/wire';
import type { Workspace } from '@activecli/session/adapter';
import { parse } from 'jsonc-parser';

/** A settings file, which may have comments. One that is absent is empty, and of a damaged one the rest is read. */
export async function readSettings(workspace: Workspace, path: string): Promise<JsonObject> {
  return parseSettings((await workspace.readText(path)) ?? '');
}

export function parseSettings(text: string): JsonObject {
  return asObject(parse(text, [], { allowTrailingComma: true }));
}
