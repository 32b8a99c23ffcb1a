import type { ToolDetail, Update } from '@activecli/events';
import { nameOf, shorten } from '@activecli/example-shared/words';
import type { Decision, WidgetSettings } from '@activecli/widget-policy';

/** What the policy decided about a tool call. */
export interface Judgement {
  readonly decision: Decision;
  /** Those of the call's paths that were there before it ran. */
  readonly existing: readonly string[];
}

/** What the server tells a page. It opens with `hello`, the settings, the status and the conversation so far. */
export type Message =
  | { readonly type: 'hello'; readonly agent: string; readonly workspace: string; readonly isLive: boolean }
  | { readonly type: 'settings'; readonly settings: WidgetSettings }
  /** `problem` is what is wrong with the settings file, for as long as it is. */
  | { readonly type: 'status'; readonly isWorking: boolean; readonly problem: string | null }
  | { readonly type: 'prompt'; readonly text: string; readonly mode: string }
  | { readonly type: 'update'; readonly update: Update }
  | ({ readonly type: 'decision'; readonly id: string } & Judgement)
  | { readonly type: 'problem'; readonly text: string }
  | { readonly type: 'end'; readonly status: 'completed' | 'interrupted' | 'failed' };

/** The offline model has one scripted reply for each of these. */
export const DEMO_PROMPTS: readonly string[] = [
  'Show me what you may do',
  'Write a note',
  'Edit a file',
  'Replace a file',
  'Run a command',
  'Fail a command',
  'Start a slow command',
  'Run in the background',
  'Use the web',
  'Call an MCP tool',
  'Add a git hook',
  'Leave the workspace',
  'Wait until I stop you',
];

/** The command, address or paths of a call. */
export function targetOf(detail: ToolDetail, workspace: string): string {
  if (detail.type === 'edit') return detail.files.map((file) => nameOf(file, workspace)).join(', ') || detail.subject;
  return (detail.type === 'read' && shorten(detail.paths.join(', '), workspace)) || detail.subject;
}
