import type { ResultEvent } from '@activecli/events';
import type { AgentTurn, Connection } from '../adapter/adapter.js';
import type { Channel } from '../channel/channel.js';
import type { Cancel } from '../channel/cli-clock.js';
import { deferred, ignore } from '../deferred.js';
import { ActiveCliError, asActiveCliError } from '../errors.js';
import type { TurnState } from '../queue/turn-state.js';
import type { Prompt } from '../turns/prompt.js';
import type { TurnResult } from '../turns/turn.js';
import type { TurnEnding } from '../turns/turn-result.js';
import type { Link } from './link.js';

/** What a {@link TurnRunner} tells its process. */
export interface TurnListener {
  /** The CLI has ended a turn, of either kind. Called before anything is made of the result. */
  turnEnded(): void;
  /** The CLI has been told to end its turn. */
  interrupting(): void;
  /** A turn that the CLI began by itself has this result, or none. It throws the turn's failure. */
  conclude(result: ResultEvent | null): TurnResult;
  agentTurnEnded(ending: TurnEnding): void;
}

/** Takes the turns of one process to their end, whichever way that comes: the host's prompts, and the CLI's own. */
export class TurnRunner {
  /** The turn whose prompt is in flight. */
  current: TurnState | null = null;
  agentTurn: (AgentTurn & { readonly ended: Promise<void> }) | null = null;
  hasPrompted = false;
  /** Whether a turn has ended in a result, after which the CLI has surely stored the conversation. */
  hasResult = false;
  readonly #link: Link;
  readonly #channel: Channel;
  readonly #listener: TurnListener;

  constructor(link: Link, listener: TurnListener) {
    this.#link = link;
    this.#channel = link.channel;
    this.#listener = listener;
  }

  /** The prompt that the main conversation is working for. */
  get activePromptId(): string | null {
    return this.agentTurn === null ? (this.current?.prompt.id ?? null) : this.agentTurn.promptId;
  }

  /** Whether a task, or a turn that the CLI began by itself, is running. */
  get hasBackgroundTasks(): boolean {
    const hasTasks = this.#link.connection?.hasBackgroundTasks ?? this.#link.tasks.length > 0;
    return this.#channel.isAlive && (hasTasks || this.agentTurn !== null);
  }

  /** Writes the prompt before it returns. Resolves with `null` if the turn ends with no result, as at a stop. */
  async run(state: TurnState, connection: Connection, prompt: Prompt): Promise<ResultEvent | null> {
    const channel = this.#channel;
    const stopWatching = this.#watchForSilence();
    let interrupt: Promise<void> | undefined;
    state.interruptProcess = async (): Promise<void> => {
      interrupt ??= this.#interrupt(connection, state.settled, () => this.current === state);
      // A loop that is holding the output up may be the caller, and then the turn can't end until this returns.
      await Promise.race([interrupt, channel.backpressure.congested]);
    };
    state.feed.onCongestion = (congested: boolean): void => channel.backpressure.setCongested(congested);
    this.current = state;
    this.hasPrompted = true;
    try {
      const result = await channel.pending.whileAlive(() => state.writeTo(connection, prompt));
      this.hasResult ||= result !== null;
      return result;
    } catch (error) {
      if (!channel.wasStopped) throw error;
      await channel.closed;
      return null;
    } finally {
      this.current = null;
      // The turn may take a moment more to settle, and the CLI is done with it.
      state.interruptProcess = (): Promise<void> => state.settled;
      stopWatching?.();
      this.#listener.turnEnded();
    }
  }

  beginAgentTurn(promptId: string | null): AgentTurn {
    // A process that is being stopped may still begin one.
    if (this.#channel.pending.failure !== null) return { promptId, end: ignore };
    this.agentTurn?.end(null);
    const stopWatching = this.#watchForSilence();
    const ended = deferred();
    const end = (result: ResultEvent | null): void => {
      if (this.agentTurn?.end !== end) return;
      this.agentTurn = null;
      stopWatching?.();
      ended.resolve();
      this.#listener.turnEnded();
      this.#listener.agentTurnEnded(this.#endingOf(result));
    };
    this.agentTurn = { promptId, ended: ended.promise, end };
    return { promptId, end };
  }

  /** Interrupts the turns, and then ends the process for this reason if work goes on in the background. */
  async halt(reason: ActiveCliError): Promise<void> {
    await Promise.all([this.current?.interrupt(), this.interruptAgentTurn()]);
    if (this.hasBackgroundTasks) this.#channel.fail(reason);
  }

  /** Ends a turn that the CLI began by itself. The interrupt of a prompt in flight does that too. */
  async interruptAgentTurn(): Promise<void> {
    const [turn, { connection }] = [this.agentTurn, this.#link];
    if (turn === null || connection === null || this.current !== null) return;
    await this.#interrupt(connection, turn.ended, () => this.agentTurn === turn);
  }

  #endingOf(result: ResultEvent | null): TurnEnding {
    const { failure } = this.#channel.pending;
    if (result === null && failure !== null && !this.#channel.wasStopped) return failure;
    try {
      return this.#listener.conclude(result);
    } catch (error) {
      return asActiveCliError(error);
    }
  }

  /** Stops the process if the CLI can't be asked to end the turn, or does not end it in time. */
  async #interrupt(connection: Connection, ended: Promise<void>, isRunning: () => boolean): Promise<void> {
    const stop = async (): Promise<void> => {
      if (isRunning()) await this.#channel.stop();
      await ended;
    };
    if (connection.interrupt === undefined) return stop();
    const askToEnd = async (): Promise<void> => {
      connection.interrupt?.();
      this.#listener.interrupting();
      await ended;
    };
    await this.#channel.pending.inTime('end the turn', askToEnd).catch(stop);
  }

  #watchForSilence(): Cancel | undefined {
    const channel = this.#channel;
    const { idleTimeoutMs } = channel.options;
    if (idleTimeoutMs === null) return undefined;
    const message = `${channel.agent} was silent for ${idleTimeoutMs} ms, and was stopped. If a tool may take that long, raise idleTimeoutMs.`;
    return channel.idle.start(idleTimeoutMs, () => channel.fail(new ActiveCliError('timeout', message)));
  }
}
