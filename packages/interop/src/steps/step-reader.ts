import {
  ConversationView,
  type TextItem,
  type ToolCallItem,
  type ToolCallUpdate,
  type TurnEndItem,
  type Update,
} from '@activecli/events';
import { hasEnded } from '@activecli/events/wire';
import type { Permission, Step } from './step.js';

interface OpenItem {
  item: TextItem | ToolCallItem;
  hasInput: boolean;
  isAsking: boolean;
  permission: Permission;
}

/** Turns updates into steps. A view settles what each update means, so that the bridges agree with every other host. */
export class StepReader {
  /** How the latest turn ended; `null` while it has not. */
  ending: TurnEndItem | null = null;
  readonly #view = new ConversationView();
  readonly #open = new Map<string, OpenItem>();
  readonly #endedCalls = new Set<string>();

  read(update: Update): Step[] {
    if (update.type === 'mode' || update.type === 'usage') return [update];
    const before = this.#view.get(update.id);
    this.#view.apply(update);
    const item = this.#view.get(update.id);
    if (item?.type === 'text' || item?.type === 'thinking' || item?.type === 'tool_call') {
      if (!this.#open.has(item.id) && (before !== undefined || this.#endedCalls.has(item.id))) return [];
      const start: Step[] = before === undefined ? [this.#start(item)] : [];
      return [...start, ...this.#follow(item.id, update)];
    }
    if (item === undefined && (before?.type === 'text' || before?.type === 'thinking') && before.isDone) {
      return [{ type: 'erased', item: before, wasOpen: false }];
    }
    // The end of a turn or a task, an erasure and a rewind can each end items other than their own.
    const ended = [...this.#open.keys()].flatMap((id) => this.#follow(id, null));
    if (item === undefined || item === before || !isWholeItem(item)) return ended;
    if (item.type === 'turn_end') this.ending = item;
    else if (item.type === 'prompt') this.ending = null;
    return [...ended, { type: 'item', item }];
  }

  /** Ends whatever is still open, once the updates have ended. */
  end(): Step[] {
    return [...this.#open.values()].flatMap((open) => this.#close(open));
  }

  #start(item: TextItem | ToolCallItem): Step {
    this.#open.set(item.id, { item, hasInput: false, isAsking: false, permission: undefined });
    return item.type === 'tool_call' ? { type: 'call_start', item } : { type: 'text_start', item };
  }

  #follow(id: string, update: Update | null): Step[] {
    const open = this.#open.get(id) as OpenItem;
    const item = this.#view.get(id) as OpenItem['item'] | undefined;
    if (item?.type !== open.item.type) {
      this.#open.delete(id);
      return [{ type: 'erased', item: open.item, wasOpen: true }];
    }
    open.item = item;
    if (item.type === 'tool_call') return this.#followCall(open, item, update?.type === 'tool_call' ? update : null);
    const delta = update?.type === item.type ? update.text : '';
    return [
      ...(delta === '' ? [] : [{ type: 'text_delta', item, delta } as const]),
      ...(item.isDone ? this.#close(open) : []),
    ];
  }

  #followCall(open: OpenItem, item: ToolCallItem, update: ToolCallUpdate | null): Step[] {
    const { status } = item;
    open.permission = update?.permission ?? open.permission;
    if (hasEnded(status)) return this.#close(open);
    const steps: Step[] = [];
    // Some agents announce a call with an empty input, and fill it in later.
    if (!open.hasInput && (status !== 'pending' || Object.keys(item.input).length > 0)) {
      open.hasInput = true;
      steps.push({ type: 'call_input', item });
    }
    if (!open.hasInput && update?.inputDelta) steps.push({ type: 'call_delta', item, delta: update.inputDelta });
    if (open.isAsking === (status === 'asking')) return steps;
    open.isAsking = !open.isAsking;
    return [...steps, { type: open.isAsking ? 'call_asking' : 'call_answered', item }];
  }

  #close({ item, hasInput, permission }: OpenItem): Step[] {
    this.#open.delete(item.id);
    if (item.type !== 'tool_call') return [{ type: 'text_end', item }];
    this.#endedCalls.add(item.id);
    return [...(hasInput ? [] : [{ type: 'call_input', item } as const]), { type: 'call_end', item, permission }];
  }
}

function isWholeItem(item: { readonly type: string }): item is Extract<Step, { type: 'item' }>['item'] {
  return item.type !== 'text' && item.type !== 'thinking' && item.type !== 'tool_call';
}
