import type { Update } from '@activecli/events';
import type { CommandState, ContextUsage } from '@activecli/session';

/** The modes that the page offers, with their labels. */
export const MODES = {
  plan: 'Plan only',
  ask_before_edit: 'Ask before edits',
  auto_edit: 'Edit unasked',
} as const;

export type Mode = keyof typeof MODES;

/** What a page shows beside the conversation. */
export interface Status {
  readonly agent: string;
  readonly workspace: string;
  readonly state: CommandState;
  readonly mode: Mode;
  readonly context: ContextUsage | null;
  readonly canSteer: boolean;
  readonly canRewind: boolean;
  /** What was sent, until its turn is over, by the id of its `prompt` item. */
  readonly unfinished: Readonly<Record<string, string>>;
  /** The prompts that the agent can't go back to. */
  readonly locked: readonly string[];
}

/** What the server tells a page. It opens with `reset`, the updates so far and the status. */
export type Message = { type: 'reset' } | { type: 'update'; update: Update } | { type: 'status'; status: Status };
