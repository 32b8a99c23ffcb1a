import type { ToolCallUpdate } from '@activecli/events';
import { findObjectionToEdit, type Turn } from '@activecli/session';
import type { Decision, WidgetSettings } from '@activecli/widget-policy';
import { createWidgetRuntime, type WidgetRuntime } from '@activecli/widget-policy/node';
import type { Agent } from '../agents.js';
import { type Message, shorten } from '../messages.js';
import { MessageLog, type Watcher } from './message-log.js';
import type { SettingsStore } from './settings-store.js';

/** One conversation under the policy, and every page that watches it. */
export class Chat {
  /** Whether a prompt is being worked on. */
  isRunning = false;
  readonly #agent: Agent;
  readonly #workspace: string;
  readonly #store: SettingsStore;
  readonly #runtime: WidgetRuntime;
  readonly #log = new MessageLog();

  constructor(agent: Agent, workspace: string, store: SettingsStore) {
    this.#agent = agent;
    this.#workspace = workspace;
    this.#store = store;
    this.#runtime = createWidgetRuntime(agent.adapter, {
      ...agent.options,
      workingDirectory: workspace,
      onDecision: (decision) => this.#recordDecision(decision.toolUseId, decision),
    });
    this.#runtime.onUpdate((update) => {
      // `send` records the prompt as it was typed, and with its mode.
      if (update.type !== 'prompt') this.#log.record({ type: 'update', update });
      if (update.type === 'tool_call') void this.#explainRefusedEdit(update);
    });
    this.#runtime.onState(() => this.#log.broadcast(this.#status));
    this.#runtime.onError(({ message }) => this.#log.record({ type: 'problem', text: message }));
  }

  get settings(): WidgetSettings {
    return this.#store.settings;
  }

  /** Replays the conversation, and then follows it. @returns The function that ends the watch. */
  watch(watcher: Watcher): () => void {
    const { adapter, isLive } = this.#agent;
    watcher({ type: 'hello', agent: adapter.name, workspace: this.#workspace, isLive });
    watcher({ type: 'settings', settings: this.settings });
    watcher(this.#status);
    return this.#log.watch(watcher);
  }

  /** A run under way is held to the settings from its next tool call, and never gets looser than it began. */
  configure(settings: WidgetSettings): void {
    this.#store.save(settings);
    this.#runtime.setPermissions(settings.permissionMode, { permissionPolicy: settings.permissionPolicy, now: true });
    this.#log.broadcast({ type: 'settings', settings });
    this.#log.broadcast(this.#status);
  }

  send(text: string): void {
    const { permissionMode, permissionPolicy } = this.settings;
    const turn = this.#runtime.run({ prompt: this.#agent.promptFor(text), permissionMode, permissionPolicy });
    this.#log.record({ type: 'prompt', text, mode: permissionMode });
    void this.#follow(turn);
  }

  interrupt(): Promise<void> {
    return this.#runtime.interrupt();
  }

  close(): Promise<void> {
    return this.#runtime.stop();
  }

  /** The agent also works with no prompt, when a background task has ended. */
  get #status(): Message {
    const isWorking = this.isRunning || this.#runtime.state === 'running';
    return { type: 'status', isWorking, problem: this.#store.problem };
  }

  async #follow(turn: Turn): Promise<void> {
    this.isRunning = true;
    this.#log.broadcast(this.#status);
    const { status } = await turn.catch((error) => {
      this.#log.record({ type: 'problem', text: (error as Error).message });
      return { status: 'failed' } as const;
    });
    this.isRunning = false;
    this.#log.record({ type: 'end', status });
    this.#log.broadcast(this.#status);
  }

  /** Gemini CLI refuses some edits before the policy is asked, and says even of `.git` that it is outside the workspace. */
  async #explainRefusedEdit({ id, status, detail }: ToolCallUpdate): Promise<void> {
    if (status !== 'denied' || detail?.type !== 'edit') return;
    if (this.#log.history.some((message) => message.type === 'decision' && message.id === id)) return;
    const paths = detail.files.map(({ path }) => path);
    const objection = await findObjectionToEdit(paths, { workingDirectory: this.#workspace });
    if (objection === null) return;
    const reason = `${objection} The agent refused this itself.`;
    this.#recordDecision(id, { action: 'deny', category: 'fileEdit', reason });
  }

  #recordDecision(id: string | null, { action, category, reason }: Decision): void {
    const decision = { action, category, reason: shorten(reason, this.#workspace) };
    if (id !== null) this.#log.record({ type: 'decision', id, decision });
  }
}
