import type { ResultEvent, TurnEndUpdate } from '@activecli/events';
import { ActiveCliError, type Prompt } from '@activecli/session';
import type { CallOrigin } from '@activecli/session/adapter';
import type { FakeProcess } from './fake-process.js';
import { type Outcome, type Scene, Stage } from './stage.js';

/** After its process is gone, a connection must not settle a turn: the session knows why it ended. */
const never = (): Promise<never> => new Promise(() => {});

/** Plays the scenes of one process, one at a time, and takes each to its end. */
export class Turns {
  readonly #process: FakeProcess;
  #work = new AbortController();
  #aftermath: Promise<void> | null = null;
  /** Stores the end of the turn that is running, if its process goes. */
  #abandon: (() => void) | null = null;

  constructor(process: FakeProcess) {
    this.#process = process;
  }

  /** @param begin - Stores the prompt and gives its scene, once the agent is free. */
  async run(prompt: Prompt, begin: (stage: Stage) => Scene): Promise<ResultEvent | null> {
    const { signal } = this.#work;
    if (this.#aftermath !== null) await this.#aftermath;
    if (this.#process.isClosed) return never();
    if (signal.aborted) return null;
    const stage = new Stage(this.#process, prompt, signal, { promptId: prompt.id });
    const { result, aftermath = [] } = await this.#playTurn(begin(stage), stage, prompt.id);
    if (aftermath.length > 0) this.#aftermath = this.#playAftermath(aftermath, prompt);
    return result;
  }

  interrupt(): void {
    const work = this.#work;
    this.#work = new AbortController();
    work.abort();
  }

  close(): void {
    this.#process.isClosed = true;
    this.#abandon?.();
    this.interrupt();
  }

  async #playAftermath(aftermath: NonNullable<Outcome['aftermath']>, prompt: Prompt): Promise<void> {
    const [process, { signal }] = [this.#process, this.#work];
    const origin: CallOrigin = { background: true, promptId: prompt.id };
    for (const { scene, isTurn } of aftermath) {
      const stage = new Stage(process, prompt, signal, { ...origin, inTask: !isTurn });
      // The turn before must be settled first.
      await stage.pause().catch(() => {});
      if (!isTurn || signal.aborted) {
        if ((await this.#play(scene, stage)).endReason === 'interrupted') stage.calls.cutShort();
        continue;
      }
      const turn = process.host.beginAgentTurn([prompt.id]);
      turn.end((await this.#playTurn(scene, stage)).result);
    }
    this.#aftermath = null;
  }

  async #playTurn(scene: Scene, stage: Stage, promptId?: string): Promise<Outcome & { result: ResultEvent }> {
    const process = this.#process;
    const end = (outcome: Outcome): void => {
      this.#abandon = null;
      if (outcome.endReason === 'interrupted') stage.calls.cutShort();
      process.store({ update: endOf(outcome, promptId) });
    };
    this.#abandon = (): void => end({ endReason: 'interrupted', usage: stage.usage });
    const outcome = await this.#play(scene, stage);
    const { aftermath: _, ...values } = {
      ...outcome,
      usage: outcome.usage ?? stage.usage,
      apiFailure: outcome.apiFailure ?? null,
      turnCostUsd: stage.costUsd ?? null,
    };
    end(values);
    const result = process.events.endTurn({ type: 'result', ...values }, [], values, stage.origin);
    return { ...outcome, result };
  }

  async #play(scene: Scene, stage: Stage): Promise<Outcome> {
    const process = this.#process;
    const outcome = await scene(stage).catch((error: unknown): Outcome => {
      if (!stage.signal.aborted) process.host.fail(asFailure(error));
      return { endReason: 'interrupted' };
    });
    if (process.isClosed) return never();
    return outcome.endReason === 'completed' && stage.signal.aborted ? { endReason: 'interrupted' } : outcome;
  }
}

function asFailure(cause: unknown): ActiveCliError {
  if (cause instanceof ActiveCliError) return cause;
  return new ActiveCliError('protocol_error', `The fake agent could not play its turn: ${String(cause)}`, { cause });
}

function endOf({ endReason, errors, apiFailure, usage, turnCostUsd }: Outcome, promptId?: string): TurnEndUpdate {
  const ids = promptId === undefined ? { id: crypto.randomUUID() } : { id: `${promptId}:end`, promptId };
  const end = {
    type: 'turn_end',
    ...ids,
    ...(usage && { usage }),
    ...(turnCostUsd && { costUsd: turnCostUsd }),
  } as const;
  if (endReason === 'completed' || endReason === 'interrupted') return { ...end, status: endReason };
  const message = errors?.join('; ') || 'The turn failed.';
  const error = { code: 'turn_failed', message, reason: endReason, ...(apiFailure && { apiFailure }) };
  return { ...end, status: 'failed', error };
}
