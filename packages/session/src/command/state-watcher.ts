import type { ActiveCliError } from '../errors.js';
import { Listeners } from '../listeners.js';
import type { TurnQueue } from '../queue/turn-queue.js';
import type { ProcessManager } from './process-manager.js';

/** What a conversation is doing. `waiting` means that it waits for the host to answer a request or a question. */
export type CommandState = 'stopped' | 'starting' | 'idle' | 'running' | 'waiting';

/** Tells a conversation's state and its changes, and ends a process that has been idle for too long. */
export class StateWatcher {
  readonly listeners: Listeners<CommandState>;
  readonly #processes: ProcessManager;
  readonly #queue: TurnQueue;
  readonly #idleShutdownMs: number | null;
  #announced: CommandState = 'stopped';
  #isAnnouncing = false;
  #shutdown: NodeJS.Timeout | undefined;

  constructor(
    processes: ProcessManager,
    queue: TurnQueue,
    idleShutdownMs: number | null,
    warn: (error: ActiveCliError) => void,
  ) {
    this.listeners = new Listeners(warn);
    this.#processes = processes;
    this.#queue = queue;
    this.#idleShutdownMs = idleShutdownMs;
  }

  get state(): CommandState {
    const { current: agent } = this.#processes;
    const { isBusy: hasTurns, running } = this.#queue;
    // A turn that has lost its process is about to end, and does not start another.
    if (!agent?.channel.isAlive) return hasTurns && !running?.interruptProcess ? 'starting' : 'stopped';
    if (!agent.link.isReady) return 'starting';
    if (agent.permissions.hasOpen || agent.elicitations.hasOpen) return 'waiting';
    return hasTurns || agent.turns.agentTurn !== null ? 'running' : 'idle';
  }

  /** Announces the state if it has changed. A change that a listener makes is announced after that delivery. */
  check(): void {
    if (this.#isAnnouncing) return;
    this.#isAnnouncing = true;
    for (let state = this.state; state !== this.#announced; state = this.state) {
      this.#announced = state;
      clearTimeout(this.#shutdown);
      if (state === 'idle' && this.#idleShutdownMs !== null) {
        this.#shutdown = setTimeout(() => this.#shutDownIfIdle(), this.#idleShutdownMs);
      }
      this.listeners.emit(state);
    }
    this.#isAnnouncing = false;
  }

  #shutDownIfIdle(): void {
    const agent = this.#processes.current;
    if (agent?.isBusy) this.#shutdown?.refresh();
    else void agent?.channel.stop();
  }
}
