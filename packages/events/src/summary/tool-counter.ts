import type { Digest } from './digest.js';
import { IdIndex } from './ids.js';
import { entryOf } from './maps.js';
import { UNKNOWN } from './model-call.js';
import { isWithin, type Period } from './spending.js';
import { NONE, OUTCOMES, TOOL_ROW_WIDTH } from './tool-rows.js';

/** The tool calls in a log, subagents' included. */
export interface ToolCounts {
  /** Each call once, with those that the model's provider ran. */
  readonly toolCalls: number;
  /** The calls by the agent's own names for its tools. */
  readonly toolCallsByName: Readonly<Record<string, number>>;
  /** Calls that ended in an error of their own. */
  readonly toolFailures: number;
  /** Those by tool. A result whose call is not in the log is under `unknown`. */
  readonly toolFailuresByName: Readonly<Record<string, number>>;
  /** Calls that a person, a rule or a hook refused. */
  readonly toolDenials: number;
  /** Those by tool. */
  readonly toolDenialsByName: Readonly<Record<string, number>>;
  /** Calls that were cut short because the turn was stopped. */
  readonly toolInterruptions: number;
}

interface Tool {
  readonly name: string;
  calls: number;
}

const FAILED = OUTCOMES.indexOf('failed');

/**
 * Counts each tool call and its outcome once, by its id.
 *
 * @param period - If there is one, only the calls that are made within it count, and the outcomes that come within it.
 */
export function countTools(
  digests: readonly Digest[],
  period: Period | null,
  isWanted: (sessionId: string) => boolean,
): ToolCounts {
  const counter = new ToolCounter(
    digests.reduce((sum, { toolCalls }) => sum + toolCalls.length / TOOL_ROW_WIDTH, 0),
    period,
  );
  for (const digest of digests)
    counter.add(
      digest,
      digest.sessions.map(({ id }) => isWanted(id)),
    );
  return counter.counts();
}

class ToolCounter {
  readonly #period: Period | null;
  readonly #ids: IdIndex;
  /** The tools in the order of their first sight, each with its calls. The first stands for a name that is not known. */
  readonly #tools: Tool[] = [{ name: UNKNOWN, calls: 0 }];
  readonly #toolIndexes = new Map<string, number>();
  /** By a call's number. */
  readonly #toolOf: Uint32Array;
  readonly #isCounted: Uint8Array;
  readonly #outcomes = new Map<number, number>();

  constructor(most: number, period: Period | null) {
    this.#period = period;
    this.#ids = new IdIndex(most);
    this.#toolOf = new Uint32Array(most);
    this.#isCounted = new Uint8Array(most);
  }

  /** @param isWanted - For each of the digest's conversations, whether its calls count. */
  add({ toolCalls: rows, toolNames }: Digest, isWanted: readonly boolean[]): void {
    const tools = toolNames.map((name) =>
      entryOf(this.#toolIndexes, name, () => this.#tools.push({ name, calls: 0 }) - 1),
    );
    const numbers = this.#ids.numbersOf(rows, TOOL_ROW_WIDTH);
    for (let row = 0; row < rows.length; row += TOOL_ROW_WIDTH) {
      const number = numbers[row / TOOL_ROW_WIDTH] as number;
      const name = rows[row + 1] as number;
      const outcome = rows[row + 2] as number;
      if (name !== NONE) this.#toolOf[number] ||= tools[name] as number;
      if (isWanted[rows[row + 4] as number] === false || !isWithin(this.#period, rows[row + 3] as number)) continue;
      if (name !== NONE && this.#isCounted[number] === 0) {
        this.#isCounted[number] = 1;
        this.#toolAt(number).calls++;
      }
      // In an older stream a denial looks like a failure until another entry names it.
      if (outcome !== NONE && (this.#outcomes.get(number) ?? FAILED) === FAILED) this.#outcomes.set(number, outcome);
    }
  }

  counts(): ToolCounts {
    const calls = this.#tools.flatMap(({ name, calls: count }): [string, number][] =>
      count > 0 ? [[name, count]] : [],
    );
    const [failures = [], denials = [], interruptions = []] = OUTCOMES.map((_, outcome) => this.#byName(outcome));
    return {
      toolCalls: sumOf(calls),
      toolCallsByName: Object.fromEntries(calls),
      toolFailures: sumOf(failures),
      toolFailuresByName: Object.fromEntries(failures),
      toolDenials: sumOf(denials),
      toolDenialsByName: Object.fromEntries(denials),
      toolInterruptions: sumOf(interruptions),
    };
  }

  #toolAt(number: number): Tool {
    return this.#tools[this.#toolOf[number] as number] as Tool;
  }

  #byName(wanted: number): Map<string, number> {
    const counts = new Map<string, number>();
    for (const [number, outcome] of this.#outcomes) {
      const { name } = this.#toolAt(number);
      if (outcome === wanted) counts.set(name, (counts.get(name) ?? 0) + 1);
    }
    return counts;
  }
}

function sumOf(counts: Iterable<[string, number]>): number {
  return [...counts].reduce((sum, [, count]) => sum + count, 0);
}
