import type { AgentProcess } from '../agent/agent-process.js';
import { ignore } from '../deferred.js';
import { asActiveCliError } from '../errors.js';

/** The model that a conversation is meant to use, beside the one that its live process has. */
export class ModelChoice {
  chosen: string | null;
  readonly #currentProcess: () => AgentProcess | null;
  #live: string | null = null;
  #changes: Promise<void> = Promise.resolve();

  constructor(chosen: string | null, currentProcess: () => AgentProcess | null) {
    this.chosen = chosen;
    this.#currentProcess = currentProcess;
  }

  /** Whether the live process has the chosen model, once the changes under way are done. */
  async isLive(): Promise<boolean> {
    await this.#changes;
    return this.#live === this.chosen;
  }

  forNewProcess(): string | null {
    this.#live = this.chosen;
    return this.chosen;
  }

  /** Records a model that the live process has already changed to. */
  record(model: string): void {
    this.chosen = model;
    this.#live = model;
  }

  /** Rejects, and keeps the earlier model, only if a live CLI turns this one down or the store fails. */
  set(model: string | null): Promise<void> {
    const agent = this.#currentProcess();
    this.chosen = model;
    if (model === null || !agent?.channel.isAlive) return Promise.resolve();
    const change = this.#changes.then(async () => {
      try {
        // If the connection has no such method, or the process ends, the next one starts with the model.
        if ((await agent.link.ready).setModel === undefined) return;
        await agent.control('change model', (connection) => connection.setModel?.(model));
        if (this.#currentProcess() === agent) this.#live = model;
      } catch (error) {
        if (!agent.channel.isAlive && asActiveCliError(error).code !== 'store_failed') return;
        if (this.chosen === model) this.chosen = this.#live;
        throw error;
      }
    });
    this.#changes = change.catch(ignore);
    return change;
  }
}
