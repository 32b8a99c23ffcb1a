import { readCallTier, readCallTokens } from '../../events/claude/call-tokens.js';
import { isToolUse, readToolCall } from '../../events/claude/tools.js';
import { asNumber, asObject, asString, type JsonObject, withoutBlanks } from '../../json.js';
import type { Tier } from '../../tier.js';
import { billingOf } from '../../updates/billing.js';
import type { Update } from '../../updates/update.js';
import { type CallTokens, combine } from '../../usage.js';
import { NO_TOKENS, sum } from './billing.js';
import { MAIN, type Origin, type Source } from './source.js';

/** A block that is being streamed, and whose whole entry has not come. */
interface OpenBlock {
  readonly type: 'text' | 'thinking' | 'tool_call';
  readonly id: string;
  /** How much text has been passed on, and its last piece. To keep it all would double a long reply's cost to the collector. */
  length: number;
  lastPiece: string;
}

/** Whether a reply's entry belongs to the same model call as an earlier one. A gateway may give all calls one id, or none. */
export function isSameModelCall(earlier: JsonObject, entry: JsonObject): boolean {
  const requestOf = (from: JsonObject): unknown => from.requestRef ?? from.requestId ?? from.request_id ?? null;
  const [first, second] = [requestOf(earlier), requestOf(entry)];
  if (first !== null && second !== null && first !== second) return false;
  const messageId = asObject(entry.message).id || null;
  return messageId === null ? first !== null && first === second : messageId === asObject(earlier.message).id;
}

/** One reply of the model. Its blocks come as deltas, whole, or both, and each character is passed on once. */
export class ModelCall {
  /** Whether its `finished` update has been given. */
  isReported = false;
  readonly #id: string;
  readonly #origin: Origin;
  readonly #open = new Map<unknown, OpenBlock>();
  /** The white space that a block has begun with. A stream never gives such a block whole, so it waits for a word. */
  readonly #blank = new Map<unknown, string>();
  /** Text and thinking are numbered among themselves, because a transcript may lack the API's block index. */
  #textCount = 0;
  #model: string | null = null;
  #tokens: CallTokens | null = null;
  #tier: Tier = null;
  #stopReason: string | null = null;
  #time: number | undefined;

  constructor(id: string, source: Source, message: JsonObject, out: Update[]) {
    this.#id = id;
    this.#origin = source.agent.origin;
    this.measure(source, message);
    out.push({ type: 'usage', id, ...source.stamp, status: 'started', ...withoutBlanks({ model: this.#model }) });
  }

  get model(): string | null {
    return this.#model;
  }

  get tokens(): CallTokens {
    return this.#tokens ?? NO_TOKENS;
  }

  /** Counts tokens that its entries did not show. */
  addTokens(unseen: CallTokens): void {
    this.#tokens = sum([this.tokens, unseen]);
  }

  /** Keeps a message's model, tokens and stop reason. Every entry repeats the tokens, and the counts only grow. */
  measure(source: Source, { model, usage, stop_reason: stopReason }: JsonObject): void {
    const tokens = readCallTokens(usage);
    if (tokens !== null) this.#tokens = combine(this.tokens, tokens, Math.max);
    this.#tier ??= readCallTier(usage);
    this.#model ??= asString(model);
    this.#stopReason = asString(stopReason) ?? this.#stopReason;
    this.#time = source.stamp.time ?? this.#time;
  }

  /** Takes a `content_block_start`. Only there does a stream name a tool. */
  startBlock(index: unknown, block: JsonObject, { stamp }: Source, out: Update[]): void {
    const { toolUseId: id, toolName: name, kind } = readToolCall(block.id, block.name, null);
    if (!isToolUse(block) || id === null) return;
    this.#open.set(index, { type: 'tool_call', id, length: 0, lastPiece: '' });
    out.push({ type: 'tool_call', id, ...stamp, name, kind, status: 'pending' });
  }

  /** The update for a `content_block_delta`, if it adds anything. */
  addDelta(index: unknown, delta: JsonObject): Update | null {
    let text = asString(delta.text ?? delta.thinking ?? delta.partial_json) ?? '';
    if (text === '') return null;
    let block = this.#open.get(index);
    if (block === undefined) {
      if (delta.type !== 'text_delta' && delta.type !== 'thinking_delta') return null;
      text = (this.#blank.get(index) ?? '') + text;
      if (text.trim() === '') {
        this.#blank.set(index, text);
        return null;
      }
      this.#blank.delete(index);
      block = {
        type: delta.type === 'text_delta' ? 'text' : 'thinking',
        id: this.#nextTextId(),
        length: 0,
        lastPiece: '',
      };
      this.#open.set(index, block);
    }
    const { type, id } = block;
    if (type === 'tool_call') return { type, id, ...this.#origin, inputDelta: text };
    block.length += text.length;
    block.lastPiece = text;
    // Deltas are most of a stream, and a spread would double their cost.
    return this.#origin === MAIN.origin ? { type, id, text } : { type, id, text, ...this.#origin };
  }

  /** Takes a whole block of text or thinking, and passes on what its deltas lacked. */
  addText(type: 'text' | 'thinking', whole: string, { stamp }: Source, out: Update[]): void {
    if (whole.trim() === '') return;
    const block = this.#take((open) => open.type === type);
    const isContinued = block !== null && whole.startsWith(block.lastPiece, block.length - block.lastPiece.length);
    if (block !== null && !isContinued) out.push(this.#erasureOf(block));
    const text = isContinued ? whole.slice(block.length) : whole;
    out.push({ type, id: block?.id ?? this.#nextTextId(), text, isDone: true, ...stamp });
  }

  /** Notes that a tool call has come whole, so that it is not erased. */
  confirmToolCall(id: unknown): void {
    this.#take((open) => open.id === id);
  }

  /** Erases the open blocks from an index on. */
  abandon(fromIndex: number, out: Update[]): void {
    for (const [index, block] of this.#open) {
      if ((asNumber(index) ?? 0) < fromIndex) continue;
      this.#open.delete(index);
      out.push(this.#erasureOf(block));
    }
  }

  /** Ends its blocks. The CLI stores no block that never came whole, but words that a person has read are kept. */
  closeBlocks(out: Update[]): void {
    for (const block of this.#open.values()) {
      if (block.type !== 'text') out.push(this.#erasureOf(block));
      else out.push({ type: 'text', id: block.id, ...this.#origin, text: '', isDone: true });
    }
  }

  /** Gives its `finished` update. */
  report(out: Update[]): void {
    this.isReported = true;
    const known = { time: this.#time, model: this.#model, stopReason: this.#stopReason };
    const billing = this.#tokens && billingOf(this.#tokens, this.#tier);
    out.push({ type: 'usage', id: this.#id, ...this.#origin, status: 'finished', ...withoutBlanks(known), ...billing });
  }

  #take(isWanted: (block: OpenBlock) => boolean): OpenBlock | null {
    for (const [index, block] of this.#open) if (isWanted(block) && this.#open.delete(index)) return block;
    return null;
  }

  #erasureOf({ type, id }: OpenBlock): Update {
    const erasure = { id, ...this.#origin, isErased: true };
    return type === 'tool_call' ? { type, ...erasure } : { type, text: '', ...erasure };
  }

  #nextTextId(): string {
    return `${this.#id}:${this.#textCount++}`;
  }
}
