import { oneOf } from './one-of.js';

/** `auto` allows. `deny` refuses outright. `ask` cancels the request, since there is nobody to ask. */
export type PolicyValue = 'auto' | 'ask' | 'deny';

/** What the modes `acceptEdits` and `dontAsk` do with each category of tool. */
export interface PermissionPolicy {
  /** Editing, deleting and moving files. */
  readonly fileEdit: PolicyValue;
  /** Shell commands, and whatever else executes. */
  readonly bash: PolicyValue;
  /** Requests to the network. */
  readonly webFetch: PolicyValue;
  /** MCP tools, and tools of unknown kind. */
  readonly mcpTool: PolicyValue;
}

/** Allows file edits and nothing else. */
export const DEFAULT_PERMISSION_POLICY: PermissionPolicy = Object.freeze({
  fileEdit: 'auto',
  bash: 'ask',
  webFetch: 'ask',
  mcpTool: 'ask',
});

const FIELDS = Object.keys(DEFAULT_PERMISSION_POLICY) as (keyof PermissionPolicy)[];
const VALUES: readonly PolicyValue[] = ['auto', 'ask', 'deny'];

/**
 * Lays partial policies over the default, field by field, the last one winning. An `undefined` field is skipped.
 * @throws `TypeError` for a misspelt field or value.
 */
export function mergePolicy(...layers: readonly (Partial<PermissionPolicy> | null | undefined)[]): PermissionPolicy {
  const merged = { ...DEFAULT_PERMISSION_POLICY };
  for (const layer of layers) {
    if (layer === undefined || layer === null) continue;
    // A Map or a promise has no entries, and would pass for "no restrictions".
    if (Object.prototype.toString.call(layer) !== '[object Object]') {
      throw new TypeError("permissionPolicy must be an object such as { bash: 'auto' }.");
    }
    for (const name of Object.keys(layer)) oneOf('A field of permissionPolicy', name, FIELDS);
    for (const field of FIELDS) {
      if (layer[field] !== undefined) merged[field] = oneOf(`permissionPolicy.${field}`, layer[field], VALUES);
    }
  }
  return Object.freeze(merged);
}
