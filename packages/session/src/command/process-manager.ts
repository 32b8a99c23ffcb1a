import type { Adapter } from '../adapter.js';
import { AgentProcess, type ProcessOwner } from '../agent/agent-process.js';
import { ignore } from '../deferred.js';
import type { PermissionMode } from '../modes/permission-mode.js';
import { SpawnOptions } from '../spawn-options.js';
import { ResumeState } from './resume-state.js';

/** Keeps one conversation supplied with a process in the right mode and model, and never with two. */
export class ProcessManager {
  /** The latest process, alive or not. */
  current: AgentProcess | null = null;
  readonly #adapter: Adapter;
  readonly #options: SpawnOptions;
  readonly #owner: ProcessOwner;
  readonly #resume: ResumeState;
  #model: string | null;
  #liveModel: string | null = null;
  #modelChanges: Promise<void> = Promise.resolve();

  constructor(adapter: Adapter, options: SpawnOptions, owner: ProcessOwner) {
    this.#adapter = adapter;
    this.#options = options;
    this.#owner = owner;
    this.#resume = new ResumeState(options);
    this.#model = options.model;
  }

  get sessionId(): string | null {
    return this.current?.sessionId ?? this.#resume.sessionId;
  }

  get model(): string | null {
    return this.#model;
  }

  /** A process for a prompt in that mode: the live one, changed in place if need be, or else a new one. */
  async processFor(mode: PermissionMode | null, isAbandoned: () => boolean): Promise<AgentProcess | null> {
    const live = this.current;
    if (live?.channel.isAlive) {
      await this.open(mode, isAbandoned);
      await this.#modelChanges;
      if (isAbandoned()) return null;
      if (this.#liveModel !== this.#model || !(await live.trySwitchMode(mode))) await live.channel.stop();
    }
    return this.open(mode, isAbandoned);
  }

  /** The live process as it is, or a new one in that mode, after its handshake. */
  async open(mode: PermissionMode | null, isAbandoned: () => boolean): Promise<AgentProcess | null> {
    while (!isAbandoned()) {
      const current = this.current;
      if (current !== null && !current.channel.isAlive) {
        await current.channel.closed;
        if (this.current !== current || isAbandoned()) continue;
        this.#resume.learnFrom(current);
      }
      const agent = current?.channel.isAlive ? current : this.#spawn(mode);
      try {
        await agent.ready;
        return agent;
      } catch (error) {
        const wasReplaced = this.current !== agent || agent.channel.wasStopped;
        if (!wasReplaced && !this.#resume.recoverFrom(error)) throw error;
      }
    }
    return null;
  }

  /** Rejects, and keeps the earlier model, only if a live CLI turns this one down. */
  setModel(model: string | null): Promise<void> {
    const agent = this.current;
    this.#model = model;
    if (model === null || !agent?.channel.isAlive) return Promise.resolve();
    const change = this.#modelChanges.then(async () => {
      try {
        // If the connection has no such method, or the process ends, the next one starts with the model.
        if ((await agent.ready).setModel === undefined) return;
        await agent.call('change model', (connection) => connection.setModel?.(model));
        if (this.current === agent) this.#liveModel = model;
      } catch (error) {
        if (!agent.channel.isAlive) return;
        if (this.#model === model) this.#model = this.#liveModel;
        throw error;
      }
    });
    this.#modelChanges = change.catch(ignore);
    return change;
  }

  #spawn(permissionMode: PermissionMode | null): AgentProcess {
    const options = new SpawnOptions({
      ...this.#options,
      ...this.#resume.next,
      permissionMode,
      model: this.#model,
    });
    this.#liveModel = this.#model;
    this.current = new AgentProcess(this.#adapter, options, this.#owner);
    return this.current;
  }
}
