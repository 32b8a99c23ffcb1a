import { asString, type JsonObject } from '../../json.js';
import type { TaskUpdate, TextUpdate, ToolCallUpdate, TurnError, Update } from '../../updates/update.js';
import { CallCounts } from './call-counts.js';
import { asCutShort, readItem, readStartedCall } from './items.js';

interface OpenBlock {
  readonly type: TextUpdate['type'];
  text: string;
  /** The part of a reasoning summary that the last characters belong to. */
  part: unknown;
}

/** Decodes the items of one thread: the conversation's own, or a subagent's. */
export class ThreadDecoder {
  /** For a subagent, the call that launched it, once that is known. */
  parentId: string | null = null;
  /** `null` until a turn or a call has shown which it is. */
  isSubagent: boolean | null = null;
  /** Why a hook ended the turn, unless the model has gone on since. */
  hookError: TurnError | null = null;
  /** The model that the thread is set to, once that is known. */
  model: string | null = null;
  /** The model that the API has put in its place, for the rest of the turn. */
  reroutedTo: string | null = null;
  /** The prompt that began the running turn, if one did. */
  promptId: string | null = null;
  readonly calls = new CallCounts();
  readonly #blocks = new Map<string, OpenBlock>();
  /** The unfinished commands of this turn, by id. */
  readonly #commands = new Map<string, string>();
  /** The ids of the commands that have outlived their turn. */
  readonly #background = new Set<string>();
  /** By the id of its request, the call of each question that has no answer. */
  readonly #questions = new Map<unknown, string>();
  /** By the id of its request, each command that waits for an approval. */
  readonly #approvals = new Map<unknown, unknown>();
  readonly #endedTurns = new Set<unknown>();

  startItem(item: JsonObject): Update[] {
    this.hookError = null;
    const call = readStartedCall(item);
    if (call?.detail?.type === 'command') this.#commands.set(call.id, call.detail.command);
    this.calls.onItemStarted(item);
    if (call === null) return [];
    return [typeof item.processId === 'string' ? { ...call, status: 'running' } : call];
  }

  startQuestion(requestId: unknown, { itemId, questions }: JsonObject): Update[] {
    const id = asString(itemId) ?? '';
    this.#questions.set(requestId, id);
    return this.startItem({ type: 'requestUserInput', id, questions });
  }

  startApproval(requestId: unknown, { itemId }: JsonObject): void {
    this.#approvals.set(requestId, itemId);
  }

  resolveRequest(requestId: unknown): Update[] {
    this.#approvals.delete(requestId);
    const id = this.#questions.get(requestId);
    this.#questions.delete(requestId);
    return id === undefined ? [] : [{ type: 'tool_call', id, status: 'succeeded' }];
  }

  appendText(type: TextUpdate['type'], { itemId, delta, summaryIndex: part }: JsonObject): Update[] {
    const id = asString(itemId) ?? '';
    const block = this.#blocks.get(id) ?? { type, text: '', part };
    const text = `${part === block.part ? '' : '\n\n'}${asString(delta) ?? ''}`;
    block.text += text;
    block.part = part;
    this.#blocks.set(id, block);
    return [{ type, id, text }];
  }

  completeItem(item: JsonObject, turnId: string): Update[] {
    // A request that was answered is resolved before its call ends.
    const isUnanswered = item.status === 'declined' && [...this.#approvals.values()].includes(item.id);
    const update = readItem(isUnanswered || this.#endedTurns.has(turnId) ? asCutShort(item) : item);
    if (update === null) return [];
    if (update.type === 'notice') return [update];
    if (update.type === 'tool_call') return this.#completeCall(update);
    if (update.type !== 'prompt') return this.#completeBlock(update);
    const isSteered = this.promptId !== null;
    this.promptId ??= update.id;
    const prompts = this.isSubagent ? [] : [{ ...update, ...(isSteered && { isSteered }) }];
    return [...this.eraseOpenBlocks(), ...prompts];
  }

  /** Codex keeps nothing of a reply that a retry, a steered prompt or an interrupt cut short. */
  eraseOpenBlocks(): TextUpdate[] {
    const erasures = [...this.#blocks].map(([id, { type }]) => ({ type, id, text: '', isErased: true }));
    this.#blocks.clear();
    return erasures;
  }

  /** The commands that are still running become tasks, unless the turn was interrupted. */
  endTurn(turnId: string, wasInterrupted: boolean): Update[] {
    const tasks = [...(wasInterrupted ? [] : this.#commands)].map(([id, description]): TaskUpdate => {
      this.#background.add(id);
      return { type: 'task', id: codexTaskIdOf(id), kind: 'command', status: 'running', description, toolCallId: id };
    });
    this.#commands.clear();
    this.#questions.clear();
    this.#endedTurns.add(turnId);
    this.calls.endTurn();
    this.reroutedTo = null;
    this.hookError = null;
    this.promptId = null;
    return [...this.eraseOpenBlocks(), ...tasks];
  }

  #completeBlock(whole: TextUpdate): TextUpdate[] {
    const sent = this.#blocks.get(whole.id)?.text ?? '';
    this.#blocks.delete(whole.id);
    const wholes = whole.text === '' ? [] : [whole];
    if (sent === '') return wholes;
    if (whole.text.startsWith(sent)) return [{ ...whole, text: whole.text.slice(sent.length) }];
    return [{ type: whole.type, id: whole.id, text: '', isErased: true }, ...wholes];
  }

  #completeCall(call: ToolCallUpdate): Update[] {
    this.#commands.delete(call.id);
    if (!this.#background.delete(call.id)) return [call];
    const status = call.status === 'succeeded' ? 'completed' : call.status === 'interrupted' ? 'stopped' : 'failed';
    return [call, { type: 'task', id: codexTaskIdOf(call.id), status }];
  }
}

/** The id of the task for a command's item or a subagent's thread. */
export function codexTaskIdOf(id: string): string {
  return `task:${id}`;
}
