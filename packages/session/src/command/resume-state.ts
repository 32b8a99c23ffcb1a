import type { AgentProcess } from '../agent/agent-process.js';
import { ActiveCliError } from '../errors.js';
import type { SpawnOptions } from '../options/spawn-options.js';

type Identity = Pick<SpawnOptions, 'sessionId' | 'resume' | 'fork'>;

/** Carries a conversation from one process to the next: under which id, and whether there is anything to resume. */
export class ResumeState {
  /** How to start while nothing of our own is stored. */
  readonly #origin: Identity;
  /** The id under which a prompt, or the `history`, was written. */
  #promptedId: string | null = null;
  /** Whether there is history that a fresh start would lose. */
  #hasHistory: boolean;

  constructor({ sessionId, resume, fork }: Identity) {
    this.#origin = { sessionId, resume, fork };
    this.#hasHistory = resume && !fork;
  }

  get sessionId(): string | null {
    return this.#promptedId ?? (this.#origin.fork ? null : this.#origin.sessionId);
  }

  get next(): Identity {
    return this.#promptedId === null ? this.#origin : { sessionId: this.#promptedId, resume: true, fork: false };
  }

  /** Takes over from a process that has ended. */
  learnFrom(agent: AgentProcess): void {
    if (agent.turns.hasPrompted || agent.isSeeded) this.#promptedId = agent.sessionId;
    this.#hasHistory ||= agent.turns.hasResult;
  }

  /**
   * A process killed at the start of its first turn can leave an id that is neither resumable nor free.
   * @returns Whether that is what the error means, in which case `next` now starts over. An id that the host chose
   * is kept, since the host has stored it.
   */
  recoverFrom(error: unknown): boolean {
    const isNotFound = error instanceof ActiveCliError && error.code === 'session_not_found';
    if (!isNotFound || this.#hasHistory || this.#promptedId === null) return false;
    this.#promptedId = null;
    return true;
  }
}
