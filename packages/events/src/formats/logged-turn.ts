import { withoutBlanks } from '../json.js';
import type { TurnEndUpdate } from '../updates/update.js';
import { addUsage, NO_USAGE, type Usage } from '../usage.js';
import { modelFailureOf } from './model-failure.js';

/** How a turn ended. */
export type Ending = Pick<TurnEndUpdate, 'status' | 'error'>;

/** The ending of a turn that failed. With a `status`, or `isOfModel`, the model API was the cause. */
export function failureOf(message: string, status: number | null, isOfModel: boolean, text: string = message): Ending {
  const error = { code: 'turn_failed', message };
  if (status === null && !isOfModel) return { status: 'failed', error: { ...error, reason: 'error' } };
  return {
    status: 'failed',
    error: { ...error, reason: 'api_error', apiFailure: modelFailureOf({ status, text }, null) },
  };
}

/** The turn that is under way, in a log that has no entry for a turn as a whole. */
export class LoggedTurn {
  #open: { readonly id: string; readonly promptId: string | null; usage: Usage | null } | null = null;

  get isOpen(): boolean {
    return this.#open !== null;
  }

  /** Begins a turn with a prompt, and gives the end of one that this shows to have been cut short. */
  begin(promptId: string): TurnEndUpdate[] {
    const ends = this.end({ status: 'interrupted' });
    this.#open = { id: promptId, promptId, usage: null };
    return ends;
  }

  /** Notes work of the agent's, which begins a turn with no prompt if none is open. */
  advance(id: string): void {
    this.#open ??= { id, promptId: null, usage: null };
  }

  count(usage: Usage): void {
    if (this.#open !== null) this.#open.usage = addUsage(this.#open.usage ?? NO_USAGE, usage);
  }

  /** Ends the turn, if one is open. */
  end(ending: Ending): TurnEndUpdate[] {
    if (this.#open === null) return [];
    const { id, promptId, usage } = this.#open;
    this.#open = null;
    return [{ type: 'turn_end', id: `${id}:end`, ...withoutBlanks({ promptId, usage }), ...ending }];
  }
}
