import { setImmediate as nextTick } from 'node:timers/promises';
import type { Update, Usage } from '@activecli/events';
import { addUsage, NO_USAGE } from '@activecli/events/wire';
import type { Prompt } from '@activecli/session';
import type { CallOrigin, TurnOutcome } from '@activecli/session/adapter';
import { Calls } from './calls.js';
import type { FakeProcess } from './fake-process.js';

/** How a scene ends its turn. */
export interface Outcome extends TurnOutcome {
  /** What the agent goes on to do by itself, before it takes another prompt. */
  readonly aftermath?: readonly { readonly scene: Scene; readonly isTurn: boolean }[];
}

/** What a fake agent does for one prompt. An error that it throws ends the process. */
export type Scene = (stage: Stage) => Promise<Outcome>;

/** Where one scene is played. Each wait rejects once the turn is interrupted or its process is gone. */
export class Stage {
  readonly process: FakeProcess;
  readonly prompt: Prompt;
  readonly signal: AbortSignal;
  readonly origin: CallOrigin;
  readonly calls: Calls = new Calls(this);
  /** The tokens of the scene's model calls so far. */
  usage: Usage | null = null;
  /** What they cost by the agent's own word; `null` if it has not said so of each. */
  costUsd: number | null | undefined;
  /** Takes the text that was steered into the turn. */
  onPause: (() => void) | null = null;

  constructor(process: FakeProcess, prompt: Prompt, signal: AbortSignal, origin: CallOrigin = {}) {
    this.process = process;
    this.prompt = prompt;
    this.signal = signal;
    this.origin = origin;
  }

  get model(): string {
    return this.process.model;
  }

  /** @param paths - Those of the call that the update announces. */
  emit(update: Update, paths?: readonly string[]): void {
    this.signal.throwIfAborted();
    if (update.type === 'usage' && update.usage) this.usage = addUsage(this.usage ?? NO_USAGE, update.usage);
    if (update.type === 'tool_call') this.calls.note(update);
    this.process.emit(update, this.origin, paths);
  }

  /** Records what the agent says that it has spent; `null` if it does not know. */
  spend(costUsd: number | null): void {
    this.costUsd = costUsd === null || this.costUsd === null ? null : (this.costUsd ?? 0) + costUsd;
    this.process.spend(costUsd);
  }

  /** Lets the host act on what it has been given, as it can between two lines of a CLI. */
  async pause(): Promise<void> {
    await nextTick();
    this.signal.throwIfAborted();
    this.onPause?.();
  }

  /** Settles as the work does, unless the scene is ended first. */
  async until<T>(work: Promise<T>): Promise<T> {
    const { signal } = this;
    const value = await new Promise<T>((resolve, reject) => {
      const abort = (): void => reject(signal.reason);
      if (signal.aborted) abort();
      signal.addEventListener('abort', abort);
      work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
    });
    signal.throwIfAborted();
    return value;
  }
}
