import type { Usage } from '@activecli/events';
import { addUsage, countTokens, NO_USAGE, tokensBeyond } from '@activecli/events/wire';
import type { TokenUsage } from '@ag-ui/core';
import type { Step } from '../steps/step.js';
import { allInputTokens } from '../steps/tokens.js';

/** Adds up a run's tokens by model. Not every agent reports each call in full, so a turn's end gives the rest. */
export class RunUsage {
  readonly #byModel = new Map<string | undefined, Usage>();
  /** What the present turn's calls have reported, and on which models. */
  #inTurn: Usage = NO_USAGE;
  readonly #modelsInTurn = new Set<string>();
  readonly #endedTurns = new Set<string>();

  take(step: Step): void {
    if (step.type === 'usage') {
      if (step.model !== undefined) this.#modelsInTurn.add(step.model);
      if (step.usage === undefined) return;
      this.#inTurn = addUsage(this.#inTurn, step.usage);
      this.#add(step.model, step.usage);
    } else if (step.type === 'item' && step.item.type === 'turn_end' && !this.#endedTurns.has(step.item.id)) {
      const rest = tokensBeyond(step.item.usage ?? NO_USAGE, this.#inTurn);
      const [model, other] = this.#modelsInTurn;
      if (countTokens([rest]) > 0) this.#add(other === undefined ? model : undefined, rest);
      this.#endedTurns.add(step.item.id);
      this.#inTurn = NO_USAGE;
      this.#modelsInTurn.clear();
    }
  }

  /** Tokens that can't be put down to one model have an entry with none. */
  get totals(): TokenUsage[] {
    return [...this.#byModel].map(([model, usage]) => ({
      ...(model !== undefined && { model }),
      inputTokens: allInputTokens(usage),
      outputTokens: usage.outputTokens,
      cachedInputTokens: usage.cacheReadTokens,
      cacheWriteInputTokens: usage.cacheCreationTokens,
    }));
  }

  #add(model: string | undefined, usage: Usage): void {
    this.#byModel.set(model, addUsage(this.#byModel.get(model) ?? NO_USAGE, usage));
  }
}
