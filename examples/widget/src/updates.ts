import type { ToolResult } from '@activecli/events';
import type { Decision, WidgetSettings } from '@activecli/widget-policy';

/** A row for one tool call. Later updates with the same `id` add to it. */
export interface ToolUpdate {
  readonly type: 'tool';
  readonly id: string;
  readonly name?: string;
  /** The command, address or paths of the call. */
  readonly target?: string;
  readonly decision?: Decision;
  /** `text` is what the model was told, and is left empty on success. */
  readonly result?: Pick<ToolResult, 'status' | 'text'>;
}

/** What the server streams to the page. A stream opens with `hello`, the settings and the conversation so far. */
export type Update =
  | { readonly type: 'hello'; readonly agent: string; readonly workspace: string; readonly isLive: boolean }
  | { readonly type: 'settings'; readonly settings: WidgetSettings }
  | { readonly type: 'prompt'; readonly text: string; readonly mode: string }
  | { readonly type: 'delta'; readonly text: string }
  /** A finished block, which replaces its deltas. */
  | { readonly type: 'text'; readonly text: string }
  | ToolUpdate
  | { readonly type: 'end'; readonly status: 'completed' | 'interrupted' | 'failed' }
  | { readonly type: 'problem'; readonly text: string };

/** The offline model has one scripted reply for each of these. */
export const DEMO_PROMPTS = {
  tour: 'Show me what you may do',
  note: 'Write a note',
  command: 'Run a command',
  hook: 'Add a git hook',
  wait: 'Wait until I stop you',
} as const;
