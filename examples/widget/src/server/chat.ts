import type { Turn } from '@activecli/session';
import type { WidgetSettings } from '@activecli/widget-policy';
import { createWidgetRuntime, type WidgetRuntime } from '@activecli/widget-policy/node';
import type { Agent } from '../agents.js';
import type { Update } from '../updates.js';
import type { SettingsStore } from './settings-store.js';
import { decisionUpdate, eventUpdates } from './to-updates.js';

type Watcher = (update: Update) => void;

/** One conversation under the policy, and every page that watches it. */
export class Chat {
  isRunning = false;
  readonly #agent: Agent;
  readonly #workspace: string;
  readonly #store: SettingsStore;
  readonly #runtime: WidgetRuntime;
  readonly #watchers = new Set<Watcher>();
  readonly #history: Update[] = [];

  constructor(agent: Agent, workspace: string, store: SettingsStore) {
    this.#agent = agent;
    this.#workspace = workspace;
    this.#store = store;
    this.#runtime = createWidgetRuntime(agent.adapter, {
      ...agent.options,
      workingDirectory: workspace,
      onDecision: (decision) => this.#record(decisionUpdate(decision, workspace)),
    });
    this.#runtime.subscribe((event) => {
      for (const update of eventUpdates(event, workspace)) this.#record(update);
    });
    this.#runtime.onError(({ message }) => this.#record({ type: 'problem', text: message }));
    if (store.problem !== null) this.#record({ type: 'problem', text: store.problem });
  }

  get settings(): WidgetSettings {
    return this.#store.settings;
  }

  /** Replays the conversation, and then follows it. @returns The function that ends the watch. */
  watch(watcher: Watcher): () => void {
    const { adapter, isLive } = this.#agent;
    watcher({ type: 'hello', agent: adapter.name, workspace: this.#workspace, isLive });
    watcher({ type: 'settings', settings: this.settings });
    this.#history.forEach(watcher);
    this.#watchers.add(watcher);
    return (): void => void this.#watchers.delete(watcher);
  }

  /** The settings hold from the next prompt on. */
  configure(settings: WidgetSettings): void {
    this.#store.save(settings);
    this.#broadcast({ type: 'settings', settings });
  }

  send(text: string): void {
    const { permissionMode, permissionPolicy } = this.settings;
    const turn = this.#runtime.run({ prompt: this.#agent.promptFor(text), permissionMode, permissionPolicy });
    this.#record({ type: 'prompt', text, mode: permissionMode });
    void this.#follow(turn);
  }

  interrupt(): Promise<void> {
    return this.#runtime.interrupt();
  }

  close(): Promise<void> {
    return this.#runtime.stop();
  }

  async #follow(turn: Turn): Promise<void> {
    this.isRunning = true;
    const { status } = await turn.catch((error) => {
      this.#record({ type: 'problem', text: (error as Error).message });
      return { status: 'failed' } as const;
    });
    this.isRunning = false;
    this.#record({ type: 'end', status });
  }

  #record(update: Update): void {
    while (update.type === 'text' && this.#history.at(-1)?.type === 'delta') this.#history.pop();
    this.#history.push(update);
    this.#broadcast(update);
  }

  #broadcast(update: Update): void {
    for (const watcher of this.#watchers) watcher(update);
  }
}
