import { sep } from 'node:path';
import { type AbstractEvent, AssistantEvent, TextDeltaEvent, type ToolCall, UserEvent } from '@activecli/events';
import type { ToolDecision } from '@activecli/widget-policy/node';
import type { ToolUpdate, Update } from '../updates.js';

const MAX_FAILURE_LENGTH = 400;

/** Every tool call gets a row, because the policy is not asked about some, such as reads. */
export function eventUpdates(event: AbstractEvent, workspace: string): Update[] {
  if (event instanceof TextDeltaEvent) return event.isFromSubagent ? [] : [{ type: 'delta', text: event.text }];
  if (event instanceof AssistantEvent) {
    const said: Update[] = event.text === '' || event.isFromSubagent ? [] : [{ type: 'text', text: event.text }];
    return [...said, ...event.toolCalls.map((call) => callUpdate(call, workspace))];
  }
  if (!(event instanceof UserEvent)) return [];
  return event.toolResults.flatMap(({ toolUseId, status, text }) => {
    const result = { status, text: status === 'succeeded' ? '' : text.slice(0, MAX_FAILURE_LENGTH) };
    return toolUseId === null ? [] : { type: 'tool', id: toolUseId, result };
  });
}

export function decisionUpdate(decision: ToolDecision, workspace: string): ToolUpdate {
  const { action, category, reason } = decision;
  return { ...callUpdate(decision, workspace), decision: { action, category, reason: shorten(reason, workspace) } };
}

function callUpdate({ toolUseId, toolName, input, paths }: ToolCall, workspace: string): ToolUpdate {
  const detail = [input.command, input.url].find((value) => typeof value === 'string');
  const target = detail ?? paths.map((path) => shorten(path, workspace)).join(', ');
  return { type: 'tool', id: toolUseId ?? crypto.randomUUID(), name: toolName, target };
}

function shorten(text: string, workspace: string): string {
  return text.startsWith(workspace + sep) ? text.slice(workspace.length + sep.length) : text;
}
