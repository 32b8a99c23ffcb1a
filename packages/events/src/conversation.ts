import type { AbstractEvent } from './events/abstract-event.js';
import { AssistantEvent } from './events/assistant-event.js';
import { ResultEvent } from './events/result-event.js';
import type { ToolResult } from './events/tool-result.js';
import { UserEvent } from './events/user-event.js';
import { type Events, SeenEntries, unwrapProgress } from './log/repeats.js';
import type { ToolCall } from './tool-call.js';

/** A tool call with what came of it. */
export interface ToolUse extends ToolCall {
  /** `null` if the log does not hold it. */
  readonly result: ToolResult | null;
}

/** One message of the assistant, joined from the entries that it was written as. */
export interface Reply {
  readonly kind: 'reply';
  /** The text of its entries, a blank line apart. */
  readonly text: string;
  readonly thinking: string;
  readonly toolCalls: readonly ToolUse[];
  /** The first entry, which gives the model, the time and the subagent. */
  readonly event: AssistantEvent;
  readonly events: readonly AssistantEvent[];
}

/**
 * A step of a conversation: a person's `prompt`, a `note` that was generated in the user's role, a `reply`,
 * a `tool_result` whose call the log does not hold, or a stream's `turn_end`.
 */
export type ConversationItem =
  | { readonly kind: 'prompt' | 'note'; readonly text: string; readonly event: UserEvent }
  | Reply
  | { readonly kind: 'tool_result'; readonly result: ToolResult; readonly event: UserEvent }
  | { readonly kind: 'turn_end'; readonly event: ResultEvent };

/** The conversation that events tell, in the order of the log, with repeated entries left out. */
export async function readConversation(events: Events): Promise<ConversationItem[]> {
  const seen = new SeenEntries();
  const steps: (AssistantEvent[] | UserEvent | ResultEvent)[] = [];
  const replies = new Map<string | AbstractEvent, AssistantEvent[]>();
  const results = new Map<string | null, ToolResult>();
  const callIds = new Set<string | null>();
  for await (const entry of events) {
    const event = unwrapProgress(entry) ?? entry;
    if (!seen.add(event)) continue;
    if (event instanceof AssistantEvent) {
      const key = event.messageId ?? event;
      const reply = replies.get(key) ?? [];
      if (reply.push(event) === 1) steps.push(reply);
      replies.set(key, reply);
      for (const { toolUseId } of event.toolCalls) callIds.add(toolUseId);
    } else if (event instanceof UserEvent) {
      steps.push(event);
      for (const result of event.toolResults) results.set(result.toolUseId, result);
    } else if (event instanceof ResultEvent) {
      steps.push(event);
    }
  }
  callIds.delete(null);
  results.delete(null);
  return steps.flatMap((step): ConversationItem[] => {
    if (Array.isArray(step)) return [joinReply(step, results)];
    return step instanceof UserEvent ? userItems(step, callIds) : [{ kind: 'turn_end', event: step }];
  });
}

function joinReply(events: AssistantEvent[], results: ReadonlyMap<string | null, ToolResult>): Reply {
  const calls = new Map(events.flatMap((event) => event.toolCalls).map((call) => [call.toolUseId ?? call, call]));
  return {
    kind: 'reply',
    text: events.flatMap((event) => event.text || []).join('\n\n'),
    thinking: events.flatMap((event) => event.thinking || []).join('\n\n'),
    toolCalls: [...calls.values()].map((call) => ({ ...call, result: results.get(call.toolUseId) ?? null })),
    event: events[0] as AssistantEvent,
    events,
  };
}

function userItems(event: UserEvent, callIds: ReadonlySet<string | null>): ConversationItem[] {
  const { prompt, text } = event;
  if (prompt !== null) return [{ kind: 'prompt', text: prompt, event }];
  const unpaired = event.toolResults.filter(({ toolUseId }) => !callIds.has(toolUseId));
  const items = unpaired.map((result): ConversationItem => ({ kind: 'tool_result', result, event }));
  return text === '' ? items : [...items, { kind: 'note', text, event }];
}
