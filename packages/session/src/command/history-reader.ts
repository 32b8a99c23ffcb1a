import type { Update } from '@activecli/events';
import type { TurnState } from '../queue/turn-state.js';
import type { UpdateStream } from '../updates/update-stream.js';
import { type OwnTurn, ownTurnOf, withLiveTurn, withOwnTurns } from './own-turns.js';
import type { ProcessManager } from './process-manager.js';

/** Gives the conversation as it is at this moment: what the agent has stored, with what only the host has seen. */
export class HistoryReader {
  readonly #processes: ProcessManager;
  readonly #updates: UpdateStream;
  readonly #ended: OwnTurn[] = [];
  #running: TurnState | null = null;
  /** For each read under way, the turns that have run during it. */
  readonly #reads = new Set<TurnState[]>();

  constructor(processes: ProcessManager, updates: UpdateStream) {
    this.#processes = processes;
    this.#updates = updates;
  }

  /** Called as a turn leaves the queue. */
  follow(state: TurnState): void {
    if (state.request.isCompaction) return;
    this.#retire();
    this.#running = state;
    for (const turns of this.#reads) turns.push(state);
    void state.settled.then(() => this.#retire());
  }

  async read(): Promise<Update[]> {
    this.#retire();
    const live = this.#running === null ? [] : [this.#running];
    const own = this.#ended.concat(live.filter(({ wasWritten }) => wasWritten).map(ownTurnOf));
    this.#reads.add(live);
    const stored = await this.#processes.history().finally(() => this.#reads.delete(live));
    return live.reduce(
      (history, { prompt, feed }) => {
        const updates = this.#updates.pastOf(feed);
        return updates === null ? history : withLiveTurn(history, prompt.id, updates);
      },
      withOwnTurns(stored, own, !this.#processes.capabilities.rewind),
    );
  }

  /** Keeps no more of a turn that has ended than a few fields. */
  #retire(): void {
    if (!this.#running?.isSettled) return;
    if (this.#running.wasWritten) this.#ended.push(ownTurnOf(this.#running));
    this.#running = null;
  }
}
