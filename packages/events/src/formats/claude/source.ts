import type { JsonObject } from '../../json.js';
import type { PromptUpdate } from '../../updates/update.js';

/** The fields of an update that say which agent it comes from. There are none for the main conversation. */
export type Origin = Pick<PromptUpdate, 'parentId' | 'isFromSubagent'>;

/** The main conversation, or one subagent. An agent is the same object for as long as it runs. */
export interface Agent {
  readonly origin: Origin;
}

/** The main conversation. */
export const MAIN: Agent = { origin: {} };

/** An entry, with what all of its updates share. */
export interface Source {
  readonly entry: JsonObject;
  /** The entry's `uuid`, or its number if it has none. */
  readonly id: string;
  readonly agent: Agent;
  /** The agent's origin and the entry's time, to be spread into an update. */
  readonly stamp: Origin & { readonly time?: number };
}

/** Reads what an entry's updates share. */
export function sourceOf(entry: JsonObject, id: string, agent: Agent): Source {
  const written = entry.timestamp ?? entry.written_at;
  const time = typeof written === 'string' ? Date.parse(written) : Number.NaN;
  return { entry, id, agent, stamp: Number.isNaN(time) ? agent.origin : { ...agent.origin, time } };
}
