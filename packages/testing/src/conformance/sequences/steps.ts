import { PermissionMode } from '@activecli/session';

/** A tool call of the model's, and what the host does if it is asked. */
export interface PlannedCall {
  readonly kind: 'write' | 'write outside' | 'write protected' | 'command';
  readonly answer: 'approve' | 'deny' | 'interrupt';
}

/** A prompt: the calls of each reply, and what the host does while the model works on the last one. */
export interface PromptStep {
  readonly type: 'prompt';
  readonly replies: readonly (readonly PlannedCall[])[];
  readonly ending: 'wait' | 'interrupt' | 'stop';
}

/** `resume` stops the conversation, and opens it by its id in a new `Command`. */
export type Step = PromptStep | { readonly type: 'mode'; readonly mode: PermissionMode } | { readonly type: 'resume' };

/** What a subject's agent can be made to do. */
export interface Repertoire {
  readonly modes: readonly PermissionMode[];
  readonly canResume: boolean;
  readonly hasShell: boolean;
  readonly hasParallelCalls: boolean;
}

/** The same choices for the same seed, on any machine. */
export class Dice {
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
  }

  /** A whole number from 0 to just under the limit. */
  below(limit: number): number {
    this.#state = (Math.imul(this.#state, 1_664_525) + 1_013_904_223) >>> 0;
    // The high bits are mixed down, since seeds that are close would otherwise begin alike.
    return Math.floor(((Math.imul(this.#state ^ (this.#state >>> 15), 0x2c1b3c6d) >>> 0) / 2 ** 32) * limit);
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)] as T;
  }

  shuffle<T>(items: readonly T[]): T[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.below(left.length), 1));
  }
}

/** Three prompts in each mode, in any order, with a resume among them. In `auto` no model can say what the agent does. */
export function generateSequence(dice: Dice, repertoire: Repertoire): Step[] {
  const { canResume } = repertoire;
  const modes = dice.shuffle(repertoire.modes.filter((mode) => mode !== PermissionMode.AUTO));
  const steps = modes.flatMap((mode, index): Step[] => [
    // A change of mode may take a new process.
    ...(canResume || index === 0 ? [{ type: 'mode', mode } as const] : []),
    ...dice.shuffle([false, false, true]).map((isMixed) => generatePrompt(dice, repertoire, isMixed)),
  ]);
  return canResume ? steps.toSpliced(2 + dice.below(steps.length - 2), 0, { type: 'resume' }) : steps;
}

/** @param isMixed - Ends with a denial between two approvals, which chance alone seldom gives. */
function generatePrompt(
  dice: Dice,
  { canResume, hasShell, hasParallelCalls }: Repertoire,
  isMixed: boolean,
): PromptStep {
  const other = hasShell ? 'command' : 'write';
  const call = (answer: PlannedCall['answer']): PlannedCall => ({
    kind: dice.pick(['write', 'write', 'write', other, other, other, 'write outside', 'write protected']),
    answer,
  });
  const anyCall = (): PlannedCall => call(dice.pick(['approve', 'approve', 'approve', 'approve', 'deny', 'interrupt']));
  const reply = (): PlannedCall[] => Array.from({ length: hasParallelCalls ? dice.pick([1, 1, 2, 3]) : 1 }, anyCall);
  const mixed = (['approve', 'deny', 'approve'] as const).map(call);
  const replies = Array.from({ length: dice.pick(isMixed ? [0, 1] : [0, 1, 1, 2, 2]) }, reply);
  if (isMixed) replies.push(...(hasParallelCalls ? [mixed] : mixed.map((each) => [each])));
  const ending = dice.pick(['wait', 'wait', 'wait', 'wait', 'wait', 'wait', 'interrupt', 'interrupt', 'stop'] as const);
  return { type: 'prompt', replies, ending: ending === 'stop' && !canResume ? 'interrupt' : ending };
}

/** The sequences that have one thing less than this one, those that leave out most first. */
export function* shorterThan(steps: readonly Step[]): Generator<Step[]> {
  for (let size = steps.length - 1; size >= 1; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    // The last step is the one that failed.
    for (let at = 0; at + size < steps.length; at += size) yield steps.toSpliced(at, size);
  }
  for (const [at, step] of steps.entries()) {
    if (step.type !== 'prompt') continue;
    const { replies } = step;
    for (const [index, calls] of replies.entries()) {
      const fewer = calls.map((_, left) => replies.with(index, calls.toSpliced(left, 1)));
      for (const each of fewer) yield steps.with(at, { ...step, replies: each.filter(({ length }) => length > 0) });
    }
    if (step.ending !== 'wait') yield steps.with(at, { ...step, ending: 'wait' });
  }
}

export function describeStep(step: Step): string {
  if (step.type !== 'prompt') return step.type === 'mode' ? `set the mode to ${step.mode}` : 'stop, and resume by id';
  const replies = step.replies.map((calls) => calls.map(({ kind, answer }) => `${kind} (${answer})`).join(' beside '));
  const last = step.ending === 'wait' ? 'a reply' : `${step.ending} while the model works`;
  return `prompt: ${[...replies, last].join(', then ')}`;
}
