import type { Adapter } from '../adapter/adapter.js';
import type { Subscribers } from '../updates/subscribers.js';
import type { TurnQueue } from '../queue/turn-queue.js';
import type { ProcessManager } from './process-manager.js';

/** The parts of a `Command` that its controls work on. */
export interface CommandParts {
  readonly adapter: Adapter;
  readonly subscribers: Subscribers;
  readonly queue: TurnQueue;
  readonly processes: ProcessManager;
}
