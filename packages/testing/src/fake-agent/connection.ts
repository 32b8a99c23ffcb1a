import type { JsonObject, PermissionRequestEvent, ResultEvent, Update } from '@activecli/events';
import { asString, compactionNotice, countTokens, detailOf, rewindNotice } from '@activecli/events/wire';
import {
  type ActiveCliError,
  type Connection,
  type ContextUsage,
  type McpServerStatus,
  PermissionMode,
  type Prompt,
  type RewindResult,
  type Task,
} from '@activecli/session';
import type { HistoryMessage } from '@activecli/session/adapter';
import { type ConnectionDescription, invalidOption, type RewindRequest } from '@activecli/session/adapter';
import type { FakeProcess } from './fake-process.js';
import type { FakePrompt } from './record.js';
import type { Scene } from './stage.js';
import { Turns } from './turns.js';

const CONTEXT_TOKENS = 200_000;

/** What a connection gets from its agent. */
export interface Play {
  /** The turns, which may still be on their way. */
  readonly scenes: (workingDirectory: string) => Promise<readonly Scene[]>;
  readonly description: ConnectionDescription;
}

/** A fake agent's side of one process. */
export class FakeConnection implements Connection {
  readonly canDescribeLive = true;
  readonly #process: FakeProcess;
  readonly #play: Play;
  readonly #turns: Turns;
  #scenes: readonly Scene[] = [];
  #effort: string | null = null;
  /** For each text that was steered into the turn, the function that takes it or gives it back. */
  readonly #steered: ((isTaken: boolean) => void)[] = [];
  #isInTurn = false;

  constructor(process: FakeProcess, play: Play) {
    this.#process = process;
    this.#play = play;
    this.#turns = new Turns(process);
  }

  get tasks(): readonly Task[] {
    return [...this.#process.tasks.values()];
  }

  /** No line ever comes. */
  receive(): void {}

  async handshake(): Promise<void> {
    const { host, conversation } = this.#process;
    this.#scenes = await this.#play.scenes(host.options.workingDirectory);
    host.reportSessionId(conversation.id);
    host.reportMode(host.options.permissionMode ?? PermissionMode.ASK_BEFORE_EDIT);
  }

  async prompt(prompt: Prompt): Promise<ResultEvent | null> {
    const process = this.#process;
    this.#isInTurn = true;
    const running = this.#turns.run(prompt, (stage) => {
      const turn = process.conversation.turnsBegun + 1;
      const scene = this.#scenes[turn - 1];
      if (scene === undefined) throw pastTheEnd(prompt, this.#scenes.length);
      process.store({ turn });
      this.#take(prompt, false);
      stage.onPause = (): void => this.#settleSteered(true);
      return scene;
    });
    return running.finally(() => {
      this.#isInTurn = false;
      this.#settleSteered(false);
    });
  }

  async steer(prompt: Prompt, onTaken: () => void): Promise<void> {
    if (!this.#isInTurn) return;
    await new Promise<void>((resolve) =>
      this.#steered.push((isTaken) => {
        if (isTaken) this.#take(prompt, true);
        if (isTaken) onTaken();
        resolve();
      }),
    );
  }

  compact(prompt: Prompt): Promise<ResultEvent | null> {
    return this.#turns.run(prompt, () => async (stage) => {
      stage.emit(compactionNotice(crypto.randomUUID()));
      return { endReason: 'completed' };
    });
  }

  interrupt(): void {
    this.#turns.interrupt();
  }

  close(): void {
    this.#turns.close();
    this.#settleSteered(false);
  }

  requestIdOf(answer: JsonObject): string | null {
    return asString(answer.requestId);
  }

  outcomeOf(answer: JsonObject): 'approved' | 'denied' {
    return answer.isApproved === true ? 'approved' : 'denied';
  }

  respond(answer: JsonObject, request: PermissionRequestEvent): void {
    this.#process.requests.respond(answer, request);
  }

  async switchMode(mode: PermissionMode): Promise<void> {
    this.#process.host.reportMode(mode);
  }

  switchModeNow(mode: PermissionMode): Promise<void> {
    return this.switchMode(mode);
  }

  async setModel(model: string): Promise<void> {
    this.#process.model = model;
  }

  async setEffort(level: string | null): Promise<void> {
    this.#effort = level;
  }

  async describe(): Promise<ConnectionDescription> {
    return structuredClone(this.#play.description);
  }

  async history(): Promise<Update[]> {
    return this.#process.conversation.history;
  }

  async seed(messages: readonly HistoryMessage[]): Promise<void> {
    const { history } = this.#process.record;
    history.length = 0;
    for (const message of messages) {
      history.push(message);
      this.#process.store({ update: updateOf(message) });
    }
  }

  async cost(): Promise<number | null> {
    return this.#process.spentUsd;
  }

  async rewind(promptId: string, { conversation, dryRun }: RewindRequest): Promise<RewindResult> {
    const { history } = this.#process.conversation;
    if (!history.some((update) => update.type === 'prompt' && update.id === promptId)) {
      throw invalidOption(`The conversation has no prompt with the id ${promptId}.`);
    }
    if (conversation && !dryRun) this.#process.store({ update: rewindNotice(promptId) });
    return { files: [], notRestored: [] };
  }

  async contextUsage(): Promise<ContextUsage> {
    const calls = this.#process.conversation.history.flatMap(
      (update) => (update.type === 'usage' && update.usage) || [],
    );
    const usedTokens = countTokens(calls.slice(-1));
    return { usedTokens, maxTokens: CONTEXT_TOKENS };
  }

  async mcpStatus(): Promise<McpServerStatus[]> {
    return [];
  }

  async stopTask(id: string): Promise<void> {
    const process = this.#process;
    const task = process.tasks.get(id);
    if (task === undefined) return;
    process.conversation.dropped.add(id).add(task.toolCallId ?? id);
    process.emit({ type: 'task', id, status: 'stopped' }, { background: true, inTask: true });
  }

  #take(prompt: Prompt, isSteered: boolean): void {
    const { host, record, conversation, model } = this.#process;
    const { id, text, images } = prompt;
    const mode = (host.enforcedMode?.name ?? null) as FakePrompt['mode'];
    record.prompts.push({ ...prompt, sessionId: conversation.id, mode, model, effort: this.#effort, isSteered });
    const extras = { ...(images.length > 0 && { imageCount: images.length }), ...(isSteered && { isSteered }) };
    this.#process.store({ update: { type: 'prompt', id, text, ...extras } });
  }

  #settleSteered(isTaken: boolean): void {
    for (const settle of this.#steered.splice(0)) settle(isTaken);
  }
}

function pastTheEnd({ text }: Prompt, turns: number): ActiveCliError {
  const prompt = JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
  const has = `${turns} ${turns === 1 ? 'turn' : 'turns'}`;
  return invalidOption(`The fake agent's script has ${has}, and none is left for the prompt ${prompt}. Add a turn.`);
}

function updateOf(message: HistoryMessage): Update {
  const id = crypto.randomUUID();
  if (message.role === 'user') return { type: 'prompt', id, text: message.text };
  if (message.role !== 'tool') return { type: 'text', id, text: message.text, isDone: true };
  const { name, input, output, isError } = message;
  const detail = detailOf({ toolUseId: id, toolName: name, kind: 'other', input, paths: [] });
  return {
    type: 'tool_call',
    id,
    name,
    kind: 'other',
    input,
    detail,
    output,
    status: isError ? 'failed' : 'succeeded',
  };
}
