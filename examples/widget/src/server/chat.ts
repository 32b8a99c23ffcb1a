import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { ToolCallUpdate } from '@activecli/events';
import type { Agent } from '@activecli/example-shared/agents';
import { report } from '@activecli/example-shared/server';
import { shorten } from '@activecli/example-shared/words';
import { findObjectionToEdit, type Turn } from '@activecli/session';
import type { Decision, WidgetSettings } from '@activecli/widget-policy';
import { createWidgetRuntime, type WidgetRuntime } from '@activecli/widget-policy/node';
import type { Message } from '../messages.js';
import { BackgroundCommands } from './background-commands.js';
import { MessageLog, type Watcher } from './message-log.js';
import type { SettingsStore } from './settings-store.js';

/** One conversation under the policy, and every page that watches it. */
export class Chat {
  /** Whether a prompt is being worked on. */
  isRunning = false;
  readonly background: BackgroundCommands;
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
      onDecision: (decision) => this.#recordDecision(decision.toolUseId, decision, decision.paths),
    });
    this.#runtime.onUpdate((update) => {
      // `send` records the prompt as it was typed, and with its mode.
      if (update.type !== 'prompt') this.#log.record({ type: 'update', update });
      if (update.type === 'tool_call') void this.#explainRefusedEdit(update);
    });
    this.background = new BackgroundCommands(this.#runtime, (update) => this.#log.record({ type: 'update', update }));
    this.#runtime.onState(() => this.#log.broadcast(this.#status));
    this.#runtime.onError((error) => this.#log.record({ type: 'problem', text: report(error) }));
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

  /** A run under way is held to the settings from its next tool call, and never gets looser again. */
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
      this.#log.record({ type: 'problem', text: report(error) });
      return { status: 'failed' } as const;
    });
    this.isRunning = false;
    this.#log.record({ type: 'end', status });
    this.#log.broadcast(this.#status);
  }

  /** Gemini CLI refuses some edits before the policy is asked, and says even of `.git` that it is outside the workspace. */
  async #explainRefusedEdit({ id, status, detail }: ToolCallUpdate): Promise<void> {
    // In bypass the policy has no objection, and the row gives the agent's own words.
    if (status !== 'denied' || detail?.type !== 'edit' || this.settings.permissionMode === 'bypassPermissions') return;
    if (this.#log.history.some((message) => message.type === 'decision' && message.id === id)) return;
    const paths = detail.files.map(({ path }) => path);
    const objection = await findObjectionToEdit(paths, { workingDirectory: this.#workspace });
    if (objection === null) return;
    const reason = `${objection} The agent refused this itself.`;
    this.#recordDecision(id, { action: 'deny', category: 'fileEdit', reason }, paths);
  }

  #recordDecision(id: string | null, { action, category, reason }: Decision, paths: readonly string[]): void {
    const decision = { action, category, reason: shorten(reason, this.#workspace) };
    const existing = paths.filter((path) => existsSync(resolve(this.#workspace, path)));
    if (id !== null) this.#log.record({ type: 'decision', id, decision, existing });
  }
}
