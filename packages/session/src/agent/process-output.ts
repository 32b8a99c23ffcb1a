import type { AbstractEvent, PermissionRequestEvent, ToolCall, ToolCallUpdate, Update } from '@activecli/events';
import { carrying, GenericEvent, hostToolNameOf, updatesCarriedBy } from '@activecli/events/wire';
import type { CallOrigin } from '../adapter/call-origin.js';
import type { Task } from '../adapter/task.js';
import { withValues } from '../kit/with-values.js';
import type { EventFeed } from '../turns/event-feed.js';
import type { Subscribers } from '../updates/subscribers.js';
import type { TurnRunner } from './turn-runner.js';

/** Delivers one process's events and updates to subscribers and, unless they are from the background, to its turn. */
export class ProcessOutput {
  /** The size of the line that is being read, which a turn's feed counts against its limits. */
  lineBytes = 0;
  readonly #subscribers: Subscribers;
  readonly #turns: TurnRunner;

  constructor(subscribers: Subscribers, turns: TurnRunner) {
    this.#subscribers = subscribers;
    this.#turns = turns;
  }

  event(event: AbstractEvent, origin?: CallOrigin): void {
    const feed = this.#feedFor(origin);
    feed?.push(event, this.lineBytes);
    this.#subscribers.updates.emitFrom(event, feed);
    this.#subscribers.events.emit(event);
  }

  /** Emits the entry of a request that is answered already, as an event that no host would take for one to answer. */
  unaskedRequest(request: PermissionRequestEvent, origin: CallOrigin): void {
    const event = withValues(new GenericEvent(request.raw), { type: request.type, sessionId: request.sessionId });
    const updates = updatesCarriedBy(request);
    this.event(updates === undefined ? event : carrying(event, updates), origin);
  }

  update(update: Update, origin?: CallOrigin): void {
    this.#subscribers.updates.emit(update, this.#feedFor(origin));
  }

  /** The gate may see a call before the CLI has printed it. Otherwise what the CLI printed stands, as it does in a log. */
  toolCall(call: ToolCall, change: Partial<ToolCallUpdate>, origin: CallOrigin): void {
    const { toolUseId: id, toolName, kind, input } = call;
    if (id === null) return;
    const name = hostToolNameOf(call) ?? toolName;
    const isKnown = this.#subscribers.updates.statusOf(id) !== undefined;
    this.update({ type: 'tool_call', id, ...(!isKnown && { name, kind, input }), ...change }, origin);
  }

  /** Shows a call that was let through as running. One that the CLI does not print, it leaves out. */
  toolCallPassed({ toolUseId: id }: ToolCall, origin: CallOrigin): void {
    if (id === null || this.#subscribers.updates.statusOf(id) !== 'pending') return;
    this.update({ type: 'tool_call', id, status: 'running' }, origin);
  }

  /** Closes what the process leaves open as it ends. */
  end(tasks: readonly Task[]): void {
    this.#subscribers.updates.emitHeldBack(this.#feedFor(undefined));
    for (const { id } of tasks) this.update({ type: 'task', id, status: 'stopped' });
  }

  #feedFor(origin: CallOrigin | undefined): EventFeed | undefined {
    return origin?.background === true ? undefined : this.#turns.current?.feed;
  }
}
