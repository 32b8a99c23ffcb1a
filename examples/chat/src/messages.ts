import type { Update } from '@activecli/events';
import type { CommandState, ContextUsage } from '@activecli/session';

/** What a page shows beside the conversation. */
export interface Status {
  readonly state: CommandState;
  readonly context: ContextUsage | null;
  /** What was sent during a turn that is still running, by the id of its `prompt` item. */
  readonly steered: Readonly<Record<string, string>>;
}

/** What the server tells a page. It opens with `reset`, the updates so far and the status. */
export type Message = { type: 'reset' } | { type: 'update'; update: Update } | { type: 'status'; status: Status };
