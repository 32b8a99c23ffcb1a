import type { Item, TurnEndItem } from '@activecli/events';
import type { UIMessageChunk } from 'ai';
import type { Outcome } from '../steps/read-steps.js';
import type { Step } from '../steps/step.js';
import { type MessageMetadata, metadataOfEnds } from './metadata.js';
import { ToolChunks } from './tool-chunks.js';

/** Gives the chunks of one assistant message. A step of the message begins with the first reply after a tool's result. */
export class MessageWriter {
  readonly #tools = new ToolChunks();
  /** What the present step has sent. The SDK can erase only a whole step, so the rest is then sent again. */
  #sent: { readonly id: string; readonly chunk: UIMessageChunk }[] = [];
  /** No step begins while an item is open, so that it can still be erased. */
  readonly #open = new Set<string>();
  readonly #ends = new Map<string, TurnEndItem>();
  #isInStep = false;
  #isStepSpent = true;
  #hasBegun = false;
  #hasEnded = false;

  write(step: Step | Outcome): UIMessageChunk[] {
    if (step.type === 'usage' || step.type === 'mode') return [];
    const start = this.#hasBegun ? [] : [startOf(step)];
    const chunks =
      step.type === 'outcome' ? [...this.#finishStep(), ...this.metadata(), ...endOf(step)] : this.#writeItem(step);
    this.#hasBegun = true;
    return [...start, ...chunks];
  }

  /** What is known once the turns have ended. It comes before any error, after which the client reads nothing. */
  metadata(): UIMessageChunk[] {
    return this.#hasEnded
      ? [{ type: 'message-metadata', messageMetadata: metadataOfEnds([...this.#ends.values()]) }]
      : [];
  }

  #writeItem(step: Extract<Step, { item: Item }>): UIMessageChunk[] {
    const { id, parentId } = step.item;
    if (step.type === 'erased') return this.#erase(id);
    const chunks = this.#chunksOf(step);
    const opens = (step.type === 'text_start' || step.type === 'call_start') && chunks.length > 0;
    const before = opens && this.#isStepSpent && this.#open.size === 0 ? this.#startStep() : [];
    if (opens) this.#open.add(id);
    if (step.type === 'text_end' || step.type === 'call_end') this.#open.delete(id);
    if ((step.type === 'call_end' && parentId === null) || step.item.type === 'turn_end') this.#isStepSpent = true;
    for (const chunk of chunks) this.#sent.push({ id, chunk });
    return [...before, ...chunks];
  }

  #chunksOf(step: Exclude<Extract<Step, { item: Item }>, { type: 'erased' }>): UIMessageChunk[] {
    const { item } = step;
    const { id } = item;
    switch (step.type) {
      case 'text_start':
      case 'text_delta':
      case 'text_end': {
        // A subagent's words are not the assistant's.
        if (item.parentId !== null) return step.type === 'text_end' ? [dataOf('subagent', item)] : [];
        const kind = item.type === 'text' ? 'text' : 'reasoning';
        if (step.type === 'text_delta') return [{ type: `${kind}-delta`, id, delta: step.delta }];
        return [{ type: step.type === 'text_start' ? `${kind}-start` : `${kind}-end`, id }];
      }
      case 'item':
        return this.#chunksOfItem(step.item);
      default:
        return this.#tools.of(step);
    }
  }

  #chunksOfItem(item: Item): UIMessageChunk[] {
    if (item.type === 'turn_end') this.#ends.set(item.id, item);
    if (item.type === 'turn_end' || item.type === 'prompt') this.#hasEnded = item.type === 'turn_end';
    if (item.type === 'turn_end' && item.status !== 'failed') return [];
    if (item.type !== 'prompt') return [dataOf(item.type, item)];
    if (item.isSteered) return [{ type: 'steering-message', id: item.id, parts: [{ type: 'text', text: item.text }] }];
    // The page has the first prompt as a message of its own.
    return this.#hasBegun ? [dataOf(item.type, item)] : [];
  }

  #erase(id: string): UIMessageChunk[] {
    this.#open.delete(id);
    this.#tools.forget(id);
    const kept = this.#sent.filter((entry) => entry.id !== id);
    if (kept.length === this.#sent.length) return [];
    this.#sent = kept;
    return [{ type: 'reset-step' }, ...kept.map(({ chunk }) => chunk)];
  }

  #startStep(): UIMessageChunk[] {
    const finish = this.#finishStep();
    this.#sent = [];
    this.#isInStep = true;
    this.#isStepSpent = false;
    return [...finish, { type: 'start-step' }];
  }

  #finishStep(): UIMessageChunk[] {
    return this.#isInStep ? [{ type: 'finish-step' }] : [];
  }
}

/** The id comes from the turn's first item, so that every stream of a turn gives the same message. */
function startOf(step: Extract<Step, { item: Item }> | Outcome): UIMessageChunk {
  if (step.type === 'outcome') return { type: 'start' };
  const { item } = step;
  const promptId = item.type === 'prompt' ? item.id : item.type === 'turn_end' ? item.promptId : undefined;
  const messageMetadata: MessageMetadata = promptId === undefined ? {} : { promptId };
  return { type: 'start', messageId: `${promptId ?? item.id}:reply`, messageMetadata };
}

function dataOf(name: string, item: Item): UIMessageChunk {
  return { type: `data-${name}`, id: item.id, data: item };
}

function endOf(outcome: Outcome): UIMessageChunk[] {
  if (outcome.status === 'failed') {
    return [
      { type: 'error', errorText: outcome.error.message },
      { type: 'finish', finishReason: 'error' },
    ];
  }
  if (outcome.status === 'completed') return [{ type: 'finish', finishReason: 'stop' }];
  return [
    { type: 'abort', reason: 'The turn was interrupted.' },
    { type: 'finish', finishReason: 'other' },
  ];
}
