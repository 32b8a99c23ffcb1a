import type { LaunchContext } from '../adapter/adapter.js';
import type { Description } from '../adapter/description.js';
import { AgentProcess } from '../agent/agent-process.js';
import { SpawnOptions } from '../options/spawn-options.js';
import { Subscribers } from '../updates/subscribers.js';
import type { ProcessManager } from './process-manager.js';
import { withoutSecrets } from './without-secrets.js';

const CONTEXT: LaunchContext = { prompt: null, isOnlyDescribing: true };

/** Asks what an installation offers, in a process of its own unless the live one can be asked harmlessly. */
export class Describer {
  readonly #running = new Set<AgentProcess>();

  async describe(processes: ProcessManager, options: SpawnOptions): Promise<Description> {
    const { adapter, current: live } = processes;
    if (live?.channel.isAlive && live.link.connection?.canDescribeLive) return describeOn(live);
    const apart = new SpawnOptions({
      ...options,
      sessionId: null,
      resume: false,
      fork: false,
      permissionMode: null,
      model: processes.model.chosen,
      store: null,
      rules: null,
      hostTools: null,
      budget: null,
      price: null,
      history: null,
    });
    const agent = new AgentProcess(adapter, apart, { subscribers: new Subscribers(adapter) }, CONTEXT);
    this.#running.add(agent);
    try {
      return await describeOn(agent);
    } finally {
      await agent.stop();
      this.#running.delete(agent);
    }
  }

  async stop(): Promise<void> {
    await Promise.all([...this.#running].map((agent) => agent.stop()));
  }
}

async function describeOn(agent: AgentProcess): Promise<Description> {
  const description = await agent.link.call('describe itself', (connection) => connection.describe?.());
  const { version = null, isSignedIn = null } = description;
  const models = description.models.map((model) => ({ ...model, isDefault: model.isDefault ?? false }));
  return { ...description, version, isSignedIn, models, settings: withoutSecrets(description.settings) };
}
