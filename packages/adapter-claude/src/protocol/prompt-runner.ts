import type { JsonObject, ResultEvent } from '@activecli/events';
import type { Prompt } from '@activecli/session';
import type { Steering } from '../controls/steering.js';
import { joinResults } from '../results/turn-result-event.js';
import type { RunningCli } from './running-cli.js';
import { isCompaction } from './slash-commands.js';
import type { TurnTracker } from './turn-tracker.js';

/**
 * Takes the host's prompt from its line to its result. Steered text that the CLI has read too late for the turn gets a
 * turn of its own at once, which counts as the rest of the prompt's.
 */
export class PromptRunner {
  readonly #cli: RunningCli;
  readonly #turns: TurnTracker;
  readonly #steering: Steering;
  /** The prompt's result so far, while steered text is outstanding. */
  #earlier: ResultEvent | null = null;
  /** Whether the CLI is between a result and the turn of such text. */
  #isBetweenTurns = false;
  /** Whether the prompt's turn has begun, which is after its hooks, and whether an interrupt waits for that. */
  #stage: 'written' | 'interrupted' | 'begun' = 'begun';

  constructor(cli: RunningCli, turns: TurnTracker, steering: Steering) {
    this.#cli = cli;
    this.#turns = turns;
    this.#steering = steering;
  }

  /** Resolves with the prompt's result, or with `null` if it was withdrawn. */
  run(prompt: Prompt): Promise<ResultEvent | null> {
    return new Promise((resolve) => {
      const finish = (result: ResultEvent | null): void => {
        this.#earlier = null;
        this.#isBetweenTurns = false;
        this.#steering.onTurnEnded();
        resolve(result);
      };
      // A compaction runs no prompt's hooks, and its `init` comes only once it is over.
      this.#stage = isCompaction(prompt) ? 'begun' : 'written';
      this.#cli.host.write(this.#turns.begin(prompt, this.#steering.uuidFor(prompt), finish));
    });
  }

  /** Ends the running turn, and withdraws what the CLI has read but not begun, which would otherwise still run. */
  interrupt(): void {
    const { control, host, version } = this.#cli;
    const { prompt } = this.#turns;
    if (prompt !== null && !version.has('promptLifecycle')) {
      const onReply = ({ cancelled }: JsonObject): void => {
        if (cancelled === true && this.#turns.prompt === prompt) this.#turns.finish(null);
      };
      control.request('cancel_async_message', { message_uuid: prompt.id }, onReply).catch(host.reportError);
      // Such a release exits if it is interrupted while the prompt's hooks run.
      if (this.#stage !== 'begun' && this.#turns.isPromptRunning) {
        this.#stage = 'interrupted';
        return;
      }
    }
    this.#sendInterrupt();
  }

  /** For the line with which any turn begins. */
  onInit(): void {
    if (!this.#turns.isPromptRunning) return;
    if (this.#stage === 'interrupted') this.#sendInterrupt();
    this.#stage = 'begun';
  }

  onLifecycle(line: JsonObject): void {
    this.#turns.onLifecycle(line);
    const isTaken = this.#steering.onLifecycle(line);
    if (!this.#isBetweenTurns) return;
    if (isTaken) {
      this.#isBetweenTurns = false;
      this.#turns.goOnUnder(String(line.command_uuid));
    } else if (!this.#steering.hasQueued) this.#turns.finish(this.#earlier);
  }

  onResult(result: ResultEvent): void {
    const whole = this.#earlier === null ? result : joinResults(this.#earlier, result);
    if (this.#steering.hasQueued) {
      this.#earlier = whole;
      this.#isBetweenTurns = true;
      this.#turns.goOnUnder(null);
    } else this.#turns.finish(whole);
    this.#cli.host.emit(result);
  }

  #sendInterrupt(): void {
    this.#cli.control.request('interrupt', { cancel_queued: true }).catch(this.#cli.host.reportError);
  }
}
