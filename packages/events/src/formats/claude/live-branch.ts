import { asObject, type JsonObject } from '../../json.js';
import { readPrompt } from './prompts.js';

/** An entry of the main conversation. A rewind is one too: a prompt that has yet to be written. */
interface Row {
  readonly entry: JsonObject;
  readonly parentUuid: unknown;
  readonly isPrompt: boolean;
  state?: 'live' | 'beside' | 'abandoned';
  /** On a live row: the conversation whose newest message leads up to it. */
  sessionId?: unknown;
  /** Whether the live branch goes on from this row, or from the live row above it, with a prompt. */
  isBeforePrompt?: boolean;
}

/**
 * The entries of a transcript's main conversation that a rewind left behind. The live branch is the chain of parents
 * up from the newest message. Parallel tool calls and hooks branch too, so a side branch is abandoned only where a
 * prompt begins it or replaces it. Where a parent is missing, both parts are kept.
 */
export function findAbandoned(entries: readonly JsonObject[]): Set<JsonObject> {
  const rows = entries.flatMap((entry) => rowOf(entry) ?? []);
  const byUuid = new Map(rows.map((row) => [row.entry.uuid, row]));
  for (const missing of [undefined, null]) byUuid.delete(missing);
  const liveReplies = new Set<unknown>();
  /** The conversations whose first prompt was replaced. */
  const restarted = new Set<unknown>();
  const newestFirst = rows.toReversed();
  for (const leaf of [...newestFirst.filter(isMessage), ...newestFirst]) {
    const path: Row[] = [];
    let joint: Row | undefined = leaf;
    for (; joint !== undefined && joint.state === undefined; joint = byUuid.get(joint.parentUuid)) {
      joint.state = 'beside';
      path.push(joint);
    }
    const root = path.at(-1);
    if (root === undefined) continue;
    // Parents that form a circle lead nowhere.
    if (joint !== undefined && path.includes(joint)) joint = undefined;
    const { sessionId } = leaf.entry;
    if (joint === undefined && path.length > 1 && restarted.has(sessionId)) {
      for (const row of path) row.state = 'abandoned';
    } else if (joint === undefined || (joint.state === 'live' && joint.sessionId !== sessionId)) {
      markLive(path, sessionId, liveReplies);
      if (root.parentUuid === null && root.isPrompt && !isClearCommand(root.entry)) restarted.add(sessionId);
    } else {
      markSideBranch(path.reverse(), joint, liveReplies);
    }
  }
  return new Set(rows.flatMap(({ entry, state }) => (state === 'abandoned' ? [entry] : [])));
}

/** Whether an entry records a rewind that no message has to follow. */
export function isRewind(entry: JsonObject): boolean {
  return entry.type === 'last-prompt' && entry.rewound === true;
}

function rowOf(entry: JsonObject): Row | null {
  if (isRewind(entry)) return { entry, parentUuid: entry.leafUuid ?? null, isPrompt: true };
  if (typeof entry.uuid !== 'string' || !('parentUuid' in entry) || entry.isSidechain === true) return null;
  return {
    entry,
    parentUuid: entry.parentUuid ?? entry.logicalParentUuid ?? null,
    isPrompt: readPrompt(entry) !== null,
  };
}

function isMessage({ entry, isPrompt }: Row): boolean {
  return isPrompt || entry.type === 'user' || entry.type === 'assistant';
}

/** Old versions begin a new chain in the same file with `/clear`. */
function isClearCommand(entry: JsonObject): boolean {
  return readPrompt(entry)?.text.startsWith('/clear') === true;
}

function markLive(upwards: readonly Row[], sessionId: unknown, liveReplies: Set<unknown>): void {
  let isBeforePrompt = false;
  for (const row of upwards) {
    Object.assign(row, { state: 'live', sessionId, isBeforePrompt });
    if (row.entry.type === 'assistant') liveReplies.add(asObject(row.entry.message).id);
    if (row.isPrompt || row.entry.type === 'assistant') isBeforePrompt = row.isPrompt;
  }
}

function markSideBranch(downwards: readonly Row[], joint: Row, liveReplies: ReadonlySet<unknown>): void {
  let isAbandoned = joint.state === 'abandoned';
  for (const row of downwards) {
    const isOtherReply = row.entry.type === 'assistant' && !liveReplies.has(asObject(row.entry.message).id);
    isAbandoned ||= row.isPrompt || (isOtherReply && joint.isBeforePrompt === true);
    Object.assign(row, { state: isAbandoned ? 'abandoned' : 'beside', isBeforePrompt: joint.isBeforePrompt });
  }
}
