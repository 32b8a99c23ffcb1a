import type { ToolDetail, Update } from '@activecli/events';
import type { Decision, WidgetSettings } from '@activecli/widget-policy';

/** What the server tells a page. It opens with `hello`, the settings, the status and the conversation so far. */
export type Message =
  | { readonly type: 'hello'; readonly agent: string; readonly workspace: string; readonly isLive: boolean }
  | { readonly type: 'settings'; readonly settings: WidgetSettings }
  /** `problem` is what is wrong with the settings file, for as long as it is. */
  | { readonly type: 'status'; readonly isWorking: boolean; readonly problem: string | null }
  | { readonly type: 'prompt'; readonly text: string; readonly mode: string }
  | { readonly type: 'update'; readonly update: Update }
  /** What the policy decided about the tool call with that id. */
  | { readonly type: 'decision'; readonly id: string; readonly decision: Decision }
  | { readonly type: 'problem'; readonly text: string }
  | { readonly type: 'end'; readonly status: 'completed' | 'interrupted' | 'failed' };

/** The offline model has one scripted reply for each of these. */
export const DEMO_PROMPTS: readonly string[] = [
  'Show me what you may do',
  'Write a note',
  'Edit a file',
  'Run a command',
  'Fail a command',
  'Start a slow command',
  'Use the web',
  'Call an MCP tool',
  'Add a git hook',
  'Leave the workspace',
  'Wait until I stop you',
];

/** The command, address or paths of a call. */
export function targetOf(detail: ToolDetail, workspace: string): string {
  const paths =
    detail.type === 'edit' ? detail.files.map(({ path }) => path) : detail.type === 'read' ? detail.paths : [];
  return paths.map((path) => shorten(path, workspace)).join(', ') || detail.subject;
}

/** A text without the workspace's path at its start. */
export function shorten(text: string, workspace: string): string {
  const isInside = text.startsWith(`${workspace}/`) || text.startsWith(`${workspace}\\`);
  return isInside ? text.slice(workspace.length + 1) : text;
}
