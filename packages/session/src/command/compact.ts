import { ActiveCliError } from '../errors.js';
import { inertText } from '../turns/inert-text.js';
import type { TurnResult } from '../turns/turn.js';
import { TurnState } from '../queue/turn-state.js';
import type { CommandParts } from './command-parts.js';

export async function compact({ processes, queue, subscribers }: CommandParts, text: string): Promise<TurnResult> {
  if (typeof text !== 'string') throw new ActiveCliError('invalid_option', 'The instructions must be a string.');
  const prompt = { id: crypto.randomUUID(), text: inertText(text), images: [], literal: true };
  return queue.add(new TurnState({ prompt, mode: processes.requestedMode, isCompaction: true }, subscribers));
}
