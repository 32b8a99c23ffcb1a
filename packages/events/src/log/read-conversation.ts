import { AbstractEvent } from '../events/abstract-event.js';
import { AssistantEvent } from '../events/assistant-event.js';
import { EventParser } from '../events/event-parser.js';
import { ResultEvent } from '../events/result-event.js';
import { serverResultsOf, type ToolResult } from '../events/tool-result.js';
import { UserEvent } from '../events/user-event.js';
import { withoutBulk } from '../formats/claude/log-decoder.js';
import { isSameModelCall } from '../formats/claude/model-call.js';
import { steeredEntryOf } from '../formats/claude/prompts.js';
import { wrappedEntryOf } from '../formats/claude/subagents.js';
import { arrangeTranscript } from '../formats/claude/transcript.js';
import type { JsonObject } from '../json.js';
import type { ToolCall } from '../tool-call.js';

const NO_ENTRY: JsonObject = {};

/** A tool call with what came of it. */
export interface ToolUse extends ToolCall {
  /** The call's result; `null` if the log does not hold it. */
  readonly result: ToolResult | null;
}

/** One message of the assistant, joined from the entries that it was written as. */
export interface Reply {
  /** Marks the step as a reply. */
  readonly kind: 'reply';
  /** The text of its entries, a blank line apart. */
  readonly text: string;
  /** The model's thinking in the reply's entries; empty if there is none. */
  readonly thinking: string;
  /** The tool calls that the reply makes, in order. */
  readonly toolCalls: readonly ToolUse[];
  /** The first entry, which gives the model, the time and the subagent. */
  readonly event: AssistantEvent;
  /** All the entries that the reply was written as, in order. */
  readonly events: readonly AssistantEvent[];
}

/**
 * A step of a conversation: a person's `prompt`, a `note` that was generated in the user's role, a `reply`,
 * a `tool_result` whose call the log does not hold, or a stream's `turn_end`.
 */
export type ConversationItem =
  | {
      /** Marks the step as a person's `prompt`, or as a `note` that was generated in the user's role. */
      readonly kind: 'prompt' | 'note';
      /** The text of the prompt or the note. */
      readonly text: string;
      /** The entry that holds the prompt or the note. */
      readonly event: UserEvent;
    }
  | Reply
  | {
      /** Marks the step as a tool's result whose call the log does not hold. */
      readonly kind: 'tool_result';
      /** What came of the tool call. */
      readonly result: ToolResult;
      /** The entry that holds the result. */
      readonly event: UserEvent;
    }
  | {
      /** Marks the step as the end of a turn. */
      readonly kind: 'turn_end';
      /** The entry that ended the turn. */
      readonly event: ResultEvent;
    };

/**
 * The conversation that events tell, in the order of the log, with the events themselves. Repeated entries and those
 * that a rewind removed are left out. For the logs of other agents than Claude Code, use `readUpdates`.
 */
export async function readConversation(
  events: AsyncIterable<AbstractEvent> | Iterable<AbstractEvent>,
): Promise<ConversationItem[]> {
  const steps: (AssistantEvent[] | UserEvent | ResultEvent)[] = [];
  const replies = new Map<string | null, AssistantEvent[]>();
  const results = new Map<string | null, ToolResult>();
  const callIds = new Set<string | null>();
  for (const event of await readLiveBranch(events)) {
    if (event instanceof AssistantEvent) {
      const earlier = replies.get(event.messageId);
      const reply = earlier !== undefined && continues(earlier[0] as AssistantEvent, event) ? earlier : [];
      if (reply.push(event) === 1) steps.push(reply);
      replies.set(event.messageId, reply);
      for (const result of serverResultsOf(event.raw)) results.set(result.toolUseId, result);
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

async function readLiveBranch(
  events: AsyncIterable<AbstractEvent> | Iterable<AbstractEvent>,
): Promise<AbstractEvent[]> {
  const parser = new EventParser();
  const byEntry = new Map<JsonObject, AbstractEvent | null>();
  const seen = new Set<string>();
  const add = (event: AbstractEvent): void => {
    if (event.uuid !== null && seen.size === seen.add(event.uuid).size) return;
    const steered = steeredEntryOf(event.raw);
    const isMessage = event instanceof AssistantEvent || event instanceof UserEvent || event instanceof ResultEvent;
    // The copy keeps two events apart that have one entry.
    if (isMessage || steered !== null)
      byEntry.set({ ...event.raw }, steered === null ? event : parser.classify(steered));
    else byEntry.set(withoutBulk(event.raw) ?? NO_ENTRY, null);
  };
  for await (const event of events) {
    // A bundle may hold a second copy of this package, whose classes are not ours.
    add(event instanceof AbstractEvent ? event : parser.classify((event as AbstractEvent).raw));
    const wrapped = wrappedEntryOf(event.raw);
    if (wrapped !== null) add(parser.classify(wrapped));
  }
  const live = new Set(arrangeTranscript([...byEntry.keys()]).map(({ entry }) => entry));
  return [...byEntry].flatMap(([entry, event]) => (event !== null && live.has(entry) ? [event] : []));
}

/** An adapter's own event class knows its message id, where the entry is not Claude Code's. */
function continues(first: AssistantEvent, event: AssistantEvent): boolean {
  return 'message' in event.raw ? isSameModelCall(first.raw, event.raw) : event.messageId !== null;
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
