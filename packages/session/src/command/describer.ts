import type { Adapter, Description } from '../adapter.js';
import { AgentProcess } from '../agent/agent-process.js';
import { SpawnOptions } from '../spawn-options.js';
import { Subscribers } from '../subscribers.js';

/** Asks what an installation offers, each time in a process apart from the conversation. */
export class Describer {
  readonly #running = new Set<AgentProcess>();

  async describe(adapter: Adapter, options: SpawnOptions, model: string | null): Promise<Description> {
    const apart = new SpawnOptions({
      ...options,
      sessionId: null,
      resume: false,
      fork: false,
      permissionMode: null,
      model,
    });
    const agent = new AgentProcess(adapter, apart, { subscribers: new Subscribers(adapter) });
    this.#running.add(agent);
    try {
      return await agent.call('describe itself', (connection) => connection.describe?.());
    } finally {
      await agent.channel.stop();
      this.#running.delete(agent);
    }
  }

  async stop(): Promise<void> {
    await Promise.all([...this.#running].map((agent) => agent.channel.stop()));
  }
}
