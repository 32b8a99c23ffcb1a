import type { Item, TextItem, ToolCallItem } from '@activecli/events';
import type { AGUIEvent } from '@ag-ui/core';
import { outputOf, type Step } from '../steps/step.js';
import { event } from './event.js';
import { Subagents } from './subagents.js';

type ItemStep = Extract<Step, { item: Item }>;

/** Gives the events between a run's start and its end. */
export class RunWriter {
  readonly subagents: Subagents = new Subagents();
  /** How often each id was erased. The protocol can't take a message back, so a new try needs a new id. */
  readonly #erasures = new Map<string, number>();
  readonly #announcedCalls = new Set<string>();
  readonly #taskCalls = new Set<string | null>();
  #hasBegun = false;

  write(step: ItemStep): AGUIEvent[] {
    const { item } = step;
    if (item.type === 'tool_call') this.subagents.noteCall(item);
    const attribution = item.parentId === null ? {} : { subagentRunId: item.parentId };
    const events = this.#eventsOf(step).map((one) => ({ ...one, ...attribution }));
    this.#hasBegun = true;
    return [...this.subagents.startFor(item), ...this.#endSubagent(step), ...events];
  }

  #eventsOf(step: ItemStep): AGUIEvent[] {
    const id = this.#idOf(step.item);
    switch (step.type) {
      case 'text_start':
        return startOf(step.item, id);
      case 'text_delta': {
        const type = step.item.type === 'text' ? 'TEXT_MESSAGE_CONTENT' : 'REASONING_MESSAGE_CONTENT';
        return [event(type, { messageId: id, delta: step.delta })];
      }
      case 'text_end':
        return endOf(step.item, id);
      case 'call_input':
        return this.#announce(step.item, id);
      case 'call_asking':
        return [event('CUSTOM', { name: 'activecli.asking', value: { toolCallId: id, detail: step.item.detail } })];
      case 'call_end':
        return [resultOf(step.item, id)];
      case 'erased':
        return this.#erase(step.item, id, step.wasOpen);
      case 'item':
        return this.#eventsOfItem(step.item);
      default:
        return [];
    }
  }

  /** The arguments go in one piece, since a call that is cut short would leave them invalid JSON. */
  #announce({ name, input }: ToolCallItem, toolCallId: string): AGUIEvent[] {
    this.#announcedCalls.add(toolCallId);
    return [
      event('TOOL_CALL_START', { toolCallId, toolCallName: name }),
      event('TOOL_CALL_ARGS', { toolCallId, delta: JSON.stringify(input) }),
      event('TOOL_CALL_END', { toolCallId }),
    ];
  }

  #eventsOfItem(item: Item): AGUIEvent[] {
    const messageId = item.id;
    if (item.type === 'turn_end' && item.status !== 'failed') return [];
    if (item.type !== 'prompt') {
      return [event('ACTIVITY_SNAPSHOT', { messageId, activityType: `activecli.${item.type}`, content: item })];
    }
    // The client has the first prompt as a message of its own.
    if (!this.#hasBegun || item.text === '') return [];
    return [
      event('TEXT_MESSAGE_START', { messageId, role: 'user' }),
      event('TEXT_MESSAGE_CONTENT', { messageId, delta: item.text }),
      event('TEXT_MESSAGE_END', { messageId }),
    ];
  }

  #erase(item: TextItem | ToolCallItem, id: string, wasOpen: boolean): AGUIEvent[] {
    this.#erasures.set(item.id, (this.#erasures.get(item.id) ?? 0) + 1);
    if (item.type === 'tool_call' && !this.#announcedCalls.has(id)) return [];
    const end = item.type === 'tool_call' ? [resultOf(item, id)] : endOf(item, id);
    return [...(wasOpen ? end : []), event('CUSTOM', { name: 'activecli.erased', value: { id } })];
  }

  /** A subagent ends with its task if it has one, and otherwise with its call. */
  #endSubagent({ type, item }: ItemStep): AGUIEvent[] {
    if (item.type === 'task') this.#taskCalls.add(item.toolCallId);
    if (item.type === 'task' && item.status !== 'running') {
      return this.subagents.end(item.toolCallId, item.status === 'completed' ? null : `The subagent ${item.status}.`);
    }
    if (type !== 'call_end' || this.#taskCalls.has(item.id)) return [];
    return this.subagents.end(item.id, item.status === 'succeeded' ? null : outputOf(item));
  }

  #idOf({ id }: Item): string {
    return this.#erasures.has(id) ? `${id}#${this.#erasures.get(id)}` : id;
  }
}

function startOf({ type }: TextItem, messageId: string): AGUIEvent[] {
  if (type === 'text') return [event('TEXT_MESSAGE_START', { messageId, role: 'assistant' })];
  return [event('REASONING_START', { messageId }), event('REASONING_MESSAGE_START', { messageId, role: 'reasoning' })];
}

function endOf({ type }: TextItem, messageId: string): AGUIEvent[] {
  if (type === 'text') return [event('TEXT_MESSAGE_END', { messageId })];
  return [event('REASONING_MESSAGE_END', { messageId }), event('REASONING_END', { messageId })];
}

/** Every call gets a result, since a client takes one without it for its own to run. */
function resultOf(item: ToolCallItem, toolCallId: string): AGUIEvent {
  const metadata = { activecli: { status: item.status, kind: item.kind, detail: item.detail } };
  const messageId = `${toolCallId}:result`;
  return event('TOOL_CALL_RESULT', { messageId, toolCallId, content: outputOf(item), role: 'tool', metadata });
}
