import type { Connection } from '../adapter.js';
import { ActiveCliError } from '../errors.js';
import type { TurnResult } from '../turns/turn.js';
import { toTurnResult } from '../turns/turn-result.js';
import { INTERRUPTED, type TurnState } from '../turns/turn-state.js';
import type { Channel } from './channel.js';
import type { Cancel } from './cli-clock.js';

/** Takes the turns of one process from the writing of the prompt to their end, whichever way that comes. */
export class TurnRunner {
  /** The turn whose prompt is in flight. */
  current: TurnState | null = null;
  hasPrompted = false;
  /** Whether a turn has ended in a result, after which the CLI has surely stored the conversation. */
  hasResult = false;
  readonly #channel: Channel;
  #totalCostUsd = 0;

  constructor(channel: Channel) {
    this.#channel = channel;
  }

  /** Writes the prompt before it returns. */
  async run(state: TurnState, connection: Connection): Promise<TurnResult> {
    const channel = this.#channel;
    const stopWatching = this.#watchForSilence();
    let interrupt: Promise<void> | undefined;
    state.interruptProcess = async (): Promise<void> => {
      interrupt ??= this.#interrupt(state, connection);
      // A loop that is holding the output up may be the caller, and then the turn can't end until this returns.
      await Promise.race([interrupt, channel.backpressure.congested]);
    };
    state.feed.onCongestion = (congested: boolean): void => channel.backpressure.setCongested(congested);
    this.current = state;
    this.hasPrompted = true;
    try {
      const result = await channel.pending.whileAlive(() => connection.prompt(state.prompt));
      if (result === null) return INTERRUPTED;
      this.hasResult = true;
      const costBefore = this.#totalCostUsd;
      this.#totalCostUsd = result.costUsd ?? costBefore;
      return toTurnResult(result, costBefore);
    } catch (error) {
      if (!channel.wasStopped) throw error;
      await channel.closed;
      return INTERRUPTED;
    } finally {
      this.current = null;
      stopWatching?.();
    }
  }

  async #interrupt(state: TurnState, connection: Connection): Promise<void> {
    try {
      await this.#channel.pending.inTime('end the turn', async () => {
        connection.interrupt();
        await state.settled;
      });
    } catch {
      if (!state.isSettled) await this.#channel.stop();
      await state.settled;
    }
  }

  #watchForSilence(): Cancel | undefined {
    const channel = this.#channel;
    const { idleTimeoutMs } = channel.options;
    if (idleTimeoutMs === null) return undefined;
    const message = `${channel.agent} was silent for ${idleTimeoutMs} ms, and was stopped. If a tool may take that long, raise idleTimeoutMs.`;
    return channel.idle.start(idleTimeoutMs, () => channel.fail(new ActiveCliError('timeout', message)));
  }
}
