import type { Digest, ToolOutcome } from './digest.js';
import { IdIndex, IdSet } from './ids.js';
import { isWithin, type Period } from './spending.js';

/** The tool calls in a log, subagents' included. */
export interface ToolCounts {
  /** Each call once, with those that the model's provider ran. */
  readonly toolCalls: number;
  /** The calls by the agent's own names for its tools. */
  readonly toolCallsByName: Readonly<Record<string, number>>;
  /** Calls that ended in an error of their own. */
  readonly toolFailures: number;
  /** Calls that a person, a rule or a hook refused. */
  readonly toolDenials: number;
  /** Calls that were cut short because the turn was stopped. */
  readonly toolInterruptions: number;
}

/** Counts each tool call and its outcome once, by its id. */
export class ToolCounter {
  readonly #period: Period | null;
  readonly #callIds = new IdSet();
  readonly #byName = new Map<string, number>();
  readonly #outcomeIds = new IdIndex();
  readonly #outcomes: ToolOutcome['status'][] = [];

  constructor(period: Period | null) {
    this.#period = period;
  }

  /** Takes the tool calls of one log. */
  add({ toolCalls, toolNames, toolOutcomes }: Digest): void {
    for (let row = 0; row < toolCalls.length; row += 3) {
      if (!isWithin(this.#period, toolCalls[row + 2] as number)) continue;
      if (!this.#callIds.add(toolCalls[row] as number)) continue;
      const name = toolNames[toolCalls[row + 1] as number] as string;
      this.#byName.set(name, (this.#byName.get(name) ?? 0) + 1);
    }
    for (const { id, status, time } of toolOutcomes) {
      if (!isWithin(this.#period, time)) continue;
      const index = this.#outcomeIds.numberOf(id);
      // In an older stream a denial looks like a failure until another entry names it.
      if ((this.#outcomes[index] ?? 'failed') === 'failed') this.#outcomes[index] = status;
    }
  }

  /** The counts so far. */
  counts(): ToolCounts {
    const count = (status: ToolOutcome['status']): number => this.#outcomes.filter((each) => each === status).length;
    return {
      toolCalls: this.#callIds.size,
      toolCallsByName: Object.fromEntries(this.#byName),
      toolFailures: count('failed'),
      toolDenials: count('denied'),
      toolInterruptions: count('interrupted'),
    };
  }
}
