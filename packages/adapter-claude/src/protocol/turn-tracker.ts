import type { JsonObject, ResultEvent } from '@activecli/events';
import { asObjects, asStrings } from '@activecli/events/wire';
import type { Prompt } from '@activecli/session';

interface PendingPrompt {
  readonly uuid: string;
  readonly finish: (result: ResultEvent | null) => void;
  hasStarted: boolean;
}

/** Tells the work of the prompt in flight from that of background tasks, which start turns of their own. */
export class TurnTracker {
  #pending: PendingPrompt | null = null;
  #reportsLifecycle = false;
  #backgroundTasks: readonly unknown[] = [];
  readonly #runningTasks = new Set<unknown>();
  #earlierTasks: ReadonlySet<unknown> = new Set();

  get hasBackgroundTasks(): boolean {
    return this.#backgroundTasks.length > 0;
  }

  /** Whether what the main conversation does now is not for the prompt in flight. */
  get isInBackgroundTurn(): boolean {
    return this.#pending === null || (this.#reportsLifecycle && !this.#pending.hasStarted);
  }

  isBackground(agentId: unknown): boolean {
    return this.isInBackgroundTurn || this.#earlierTasks.has(agentId);
  }

  /** @returns The message to write. */
  begin(prompt: Prompt, finish: PendingPrompt['finish']): JsonObject {
    const uuid = crypto.randomUUID();
    this.#pending = { uuid, finish, hasStarted: false };
    this.#earlierTasks = new Set([...this.#backgroundTasks, ...this.#runningTasks]);
    const message = { role: 'user', content: contentOf(prompt) };
    return { type: 'user', uuid, message, ...(prompt.literal && { client_composed: true }) };
  }

  owns(result: JsonObject): boolean {
    if (this.#pending === null) return false;
    const uuids = asStrings(result.user_message_uuids);
    if (uuids.length > 0) return uuids.includes(this.#pending.uuid);
    return !this.isInBackgroundTurn && (result.origin === undefined || result.origin === null);
  }

  finish(result: ResultEvent | null): void {
    this.#pending?.finish(result);
    this.#pending = null;
  }

  onLifecycle(message: JsonObject): void {
    const pending = this.#pending;
    if (pending === null || message.command_uuid !== pending.uuid) return;
    this.#reportsLifecycle = true;
    if (message.state === 'started') pending.hasStarted = true;
    // A prompt that is cancelled while it is still queued gets no result.
    else if (message.state === 'cancelled' && !pending.hasStarted) this.finish(null);
  }

  onSystem(message: JsonObject): void {
    if (message.subtype === 'task_started') this.#runningTasks.add(message.task_id);
    else if (message.subtype === 'task_notification') this.#runningTasks.delete(message.task_id);
    else if (message.subtype === 'background_tasks_changed') {
      this.#backgroundTasks = asObjects(message.tasks).map((task) => task.task_id);
    }
  }
}

function contentOf({ text, images }: Prompt): string | JsonObject[] {
  if (images.length === 0) return text;
  return [
    ...images.map(({ mediaType, base64 }) => ({
      type: 'image',
      source: { type: 'base64', media_type: mediaType, data: base64 },
    })),
    ...(text.trim() === '' ? [] : [{ type: 'text', text }]),
  ];
}
