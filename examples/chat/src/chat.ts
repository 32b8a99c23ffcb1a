import type { NoticeUpdate, Update } from '@activecli/events';
import { HttpError } from '@activecli/example-shared/guard';
import { report } from '@activecli/example-shared/server';
import { shorten } from '@activecli/example-shared/words';
import { Command, type ContextUsage, OpenRequests, type RewindResult, type Turn } from '@activecli/session';
import type { Message, Mode, Status } from './messages.js';
import { type ChatAgent, withoutScene } from './scenes.js';

/** Serves one conversation to every page that is open. */
export class Chat {
  readonly requests: OpenRequests = new OpenRequests();
  readonly #agent: ChatAgent;
  readonly #workspace: string;
  readonly #pages = new Set<(message: Message) => void>();
  readonly #updates: Update[] = [];
  readonly #unfinished = new Map<string, string>();
  readonly #locked: string[] = [];
  #context: ContextUsage | null = null;
  #command: Command;
  #isClosed = false;

  constructor(agent: ChatAgent, workspace: string) {
    this.#agent = agent;
    this.#workspace = workspace;
    this.#command = this.#open('ask_before_edit');
  }

  /** Replays the conversation, and then follows it. @returns The function that ends the watch. */
  watch(tell: (message: Message) => void): () => void {
    tell({ type: 'reset' });
    for (const update of this.#updates) tell({ type: 'update', update });
    tell({ type: 'status', status: this.#status });
    this.#pages.add(tell);
    return () => this.#pages.delete(tell);
  }

  /** Adds to the running turn where the agent can, and otherwise queues. The two commands work alike on every agent. */
  async send(text: string): Promise<void> {
    const command = this.#command;
    const [, name, rest = ''] = /^\/(clear$|compact(?=\s|$))(.*)/s.exec(text.trim()) ?? [];
    if (name === 'clear') return this.#clear();
    if (name === 'compact') return this.#compact(rest.trim());
    const [prompt, mode] = [this.#agent.promptFor(text), this.#agent.modeFor?.(text)];
    if (mode !== undefined) command.setPermissions(mode);
    const steers = command.capabilities.steer && mode === undefined;
    void this.#follow(command, steers ? (await command.steer(prompt)).turn : command.send(prompt), text);
  }

  /** What going back to a prompt would leave as it is. */
  async preview(promptId: string): Promise<string[]> {
    return this.#leftBy(await this.#command.rewind(promptId, { dryRun: true }));
  }

  /** @param accepted - What the user has been told will not be undone. If there is more, nothing goes. */
  async edit(promptId: string, text: string, accepted: readonly unknown[]): Promise<void> {
    const isNews = (change: string): boolean => !accepted.includes(change);
    if ((await this.preview(promptId)).some(isNews)) {
      throw new HttpError(409, 'Nothing has been undone yet. Read what will stay, and send again.');
    }
    const rewound = await this.#command.rewind(promptId, { dropQueued: true });
    this.#unfinished.clear();
    for (const change of this.#leftBy(rewound).filter(isNews)) this.#notify('warning', `Not undone: ${change}`);
    await this.send(text);
  }

  chooseMode(mode: Mode): void {
    this.#command.setPermissions(mode, { now: true });
    this.#showStatus();
  }

  interrupt(): Promise<void> {
    return this.#command.interrupt();
  }

  close(): Promise<void> {
    this.#isClosed = true;
    return this.#command.stop();
  }

  get #status(): Status {
    const { state, requestedMode, capabilities } = this.#command;
    return {
      agent: this.#agent.adapter.name,
      workspace: this.#workspace,
      state,
      mode: requestedMode?.name as Mode,
      context: this.#context,
      canSteer: capabilities.steer,
      canRewind: capabilities.rewind,
      unfinished: Object.fromEntries(this.#unfinished),
      locked: this.#locked,
    };
  }

  #open(permissionMode: Mode): Command {
    const { adapter, options } = this.#agent;
    const command = new Command(adapter, { ...options, workingDirectory: this.#workspace, permissionMode });
    command.onPermission(this.requests.hold);
    command.onError((error) => this.#notify('warning', report(error)));
    command.onUpdate((update) => {
      this.#record(withoutScene(update));
      if (update.type === 'mode') this.#showStatus();
    });
    command.onState((state) => {
      this.#showStatus();
      // A measure that fails leaves the meter as it was.
      if (state === 'idle' && command.capabilities.contextUsage) this.#measure(command).catch(report);
    });
    return command;
  }

  async #clear(): Promise<void> {
    const old = this.#command;
    this.#command = this.#open(this.#status.mode);
    await old.stop();
    this.#context = null;
    this.#notify('clear', 'The conversation was cleared.');
    this.#showStatus();
  }

  #compact(instructions: string): void {
    const command = this.#command;
    if (!command.capabilities.compact) throw new HttpError(409, `${this.#status.agent} can't compact a conversation.`);
    command.compact(instructions).catch(report);
  }

  /** A turn's failure reaches the page in its `turn_end` update. Only the agent knows whether it can go back to a prompt. */
  async #follow(command: Command, turn: Turn, text: string): Promise<void> {
    const { promptId } = turn;
    this.#unfinished.set(promptId, text);
    this.#showStatus();
    await turn.catch(report);
    // Asking would start a process again that was ended for good.
    const isOpen = command === this.#command && !this.#isClosed;
    if (isOpen && command.capabilities.rewind) await this.preview(promptId).catch(() => this.#locked.push(promptId));
    this.#unfinished.delete(promptId);
    this.#showStatus();
  }

  async #measure(command: Command): Promise<void> {
    this.#context = await command.contextUsage();
    this.#showStatus();
  }

  #leftBy({ notRestored }: RewindResult): string[] {
    return notRestored.map(({ description }) => shorten(description, this.#workspace));
  }

  #notify(kind: NoticeUpdate['kind'], text: string): void {
    this.#record({ type: 'notice', kind, id: crypto.randomUUID(), text });
  }

  #record(update: Update): void {
    this.#updates.push(update);
    for (const tell of this.#pages) tell({ type: 'update', update });
  }

  #showStatus(): void {
    for (const tell of this.#pages) tell({ type: 'status', status: this.#status });
  }
}
