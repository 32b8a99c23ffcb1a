import type { JsonObject } from '@activecli/events';
import { attempt } from '../adapter/faults.js';
import { deferred } from '../deferred.js';
import { ActiveCliError, asActiveCliError, callbackFailed, type ProcessExit } from '../errors.js';
import type { SpawnOptions, Tap } from '../options/spawn-options.js';
import type { Spawner } from '../options/spawner.js';
import type { Launch } from '../process/launch.js';
import { Supervisor } from '../process/supervisor.js';
import { Backpressure } from './backpressure.js';
import { CliClock } from './cli-clock.js';
import { IdleWatch } from './idle-watch.js';
import { createLineReader } from './line-reader.js';
import { PendingCalls } from './pending-calls.js';

/** How long a CLI that is being stopped may take to end its work in good order. */
const WIND_DOWN_MS = 2000;

export interface ChannelListener {
  /** What it throws, or rejects with, is a fault of the adapter. */
  message(message: JsonObject, bytes: number): unknown;
  /** Whether the handshake is over. */
  isReady(): boolean;
  /** The process is about to be stopped. Gives what its signal should wait for. */
  stopping(): Promise<unknown> | null;
  /** The process was stopped or lost. Called once. */
  ended(error: ActiveCliError): void;
  warn(error: ActiveCliError): void;
}

/** JSON objects to and from one process, with the deadlines and flow control that go with them. */
export class Channel {
  readonly agent: string;
  readonly options: SpawnOptions;
  readonly pending: PendingCalls;
  readonly idle: IdleWatch;
  /** Reports a fault that the process survives. */
  readonly warn: ChannelListener['warn'];
  readonly backpressure: Backpressure = new Backpressure((paused) => this.#setPaused(paused));
  /** Whether the host ended the process, as opposed to a fault. */
  wasStopped = false;
  readonly #listener: ChannelListener;
  readonly #clock = new CliClock();
  readonly #closed = deferred<ProcessExit>();
  readonly closed: Promise<ProcessExit> = this.#closed.promise;
  #process: Supervisor | null = null;
  #isPaused = false;
  #hasRetry = false;
  /** The lines written to a process that has printed no message yet, for one that may take its place. */
  #unanswered: string[] | null = [];

  constructor(agent: string, options: SpawnOptions, listener: ChannelListener) {
    this.agent = agent;
    this.options = options;
    this.#listener = listener;
    this.warn = listener.warn;
    this.pending = new PendingCalls(agent, this.#clock, options.requestTimeoutMs, () => this.#process?.write(''));
    this.idle = new IdleWatch(this.#clock);
  }

  get pid(): number | null {
    return this.#process?.pid ?? null;
  }

  /** False from the moment that the process is known to be going, which can be before `pending` has the reason. */
  get isAlive(): boolean {
    return this.pending.failure === null && (this.#process?.isRunning !== false || this.#mayBeReplaced);
  }

  /** While this holds, a process that exits is not known to be the last, and what is written is kept for the next. */
  get #mayBeReplaced(): boolean {
    return this.#hasRetry && this.#unanswered !== null && this.pending.failure === null;
  }

  spawn(launch: Launch, spawner: Spawner): void {
    if (launch.isInHost) {
      this.idle.hasChunks = false;
      this.#unanswered = null;
      return;
    }
    const { warn } = this;
    this.#hasRetry = launch.retry !== undefined;
    const lines = createLineReader(this.agent, this.options.maxLineBytes, {
      line: (text) => this.#tap('received', text),
      message: (message, bytes) => this.#deliver(message, bytes),
      fail: (error) => this.fail(error),
      warn,
    });
    const process = new Supervisor(this.agent, launch, this.options, spawner, {
      stdout: (chunk) => {
        // Subscribers run inside `push`, and their time is the host's.
        this.#clock.hold();
        lines.push(chunk);
        this.idle.noteChunk();
        this.#clock.release();
      },
      stderr: (text) => this.#tap('stderr', text),
      lost: (error) => {
        lines.end();
        const next = this.#mayBeReplaced && attempt(() => launch.retry?.(error), warn);
        if (next) this.#replace(next, spawner).catch((thrown: unknown) => this.fail(asActiveCliError(thrown)));
        else this.fail(this.#explained(error, launch));
      },
      warn,
    });
    this.#process = process;
    void process.closed.then((exit) => this.#process === process && this.#closed.resolve(exit));
    for (const line of this.#unanswered ?? []) process.write(line);
  }

  setSessionId(sessionId: string): void {
    this.#process?.setSessionId(sessionId);
  }

  write(message: JsonObject): void {
    if (!this.isAlive) return;
    const line = JSON.stringify(message);
    this.#process?.write(`${line}\n`);
    this.#unanswered?.push(`${line}\n`);
    this.#tap('sent', line);
  }

  async stop(): Promise<void> {
    const isFirst = this.pending.failure === null && !this.wasStopped;
    this.wasStopped ||= isFirst;
    const error = new ActiveCliError('exited', `${this.agent} was stopped. Start it again to go on.`);
    this.fail(error, isFirst ? this.#windDown() : null);
    await this.closed;
  }

  /** The first cause is the one that counts. @param windingDown - What the signal waits for, within a limit. */
  fail(error: ActiveCliError, windingDown?: Promise<unknown> | null): void {
    if (this.pending.failure !== null) return;
    this.pending.failAll(error);
    if (this.#process === null) this.#closed.resolve({ exitCode: null, signal: null, stderr: '' });
    else if (windingDown) void stopAfter(this.#process, windingDown);
    else this.#process.stop();
    this.#listener.ended(error);
  }

  /** Ends the process for a fault of its adapter. If it has ended already, the fault is reported by itself. */
  readonly onAdapterFault = (error: ActiveCliError): void => {
    if (this.pending.failure === null) this.fail(error);
    else this.warn(error);
  };

  /** Later, stderr may still hold words from the start that have nothing to do with the exit. */
  #explained(error: ActiveCliError, { explainExit }: Launch): ActiveCliError {
    const isEarly = this.#unanswered !== null || !this.#listener.isReady();
    if (!isEarly || error.code !== 'exited' || this.pending.failure !== null) return error;
    const { exitCode, signal, stderr } = error;
    const code = attempt(() => explainExit?.({ exitCode, signal, stderr }), this.warn);
    return typeof code === 'string' && code
      ? new ActiveCliError(code, error.message, { exitCode, signal, stderr })
      : error;
  }

  #windDown(): Promise<unknown> | null {
    try {
      return this.#listener.stopping();
    } catch (thrown) {
      this.warn(asActiveCliError(thrown));
      return null;
    }
  }

  async #replace(launch: Launch, spawner: Spawner): Promise<void> {
    const closed = this.#process?.closed;
    this.#process = null;
    await closed;
    if (this.pending.failure === null) this.spawn(launch, spawner);
  }

  #deliver(message: JsonObject, bytes: number): void {
    this.#unanswered = null;
    // After a fault, a result that follows must not make the turn look whole.
    if (this.pending.failure !== null && !this.wasStopped) return;
    attempt(() => this.#listener.message(message, bytes), this.onAdapterFault);
  }

  #setPaused(paused: boolean): void {
    if (paused === this.#isPaused) return;
    this.#isPaused = paused;
    if (paused) {
      this.#clock.hold();
      this.#process?.pauseOutput();
    } else {
      this.#clock.release();
      this.#process?.resumeOutput();
    }
  }

  #tap(direction: Parameters<Tap>[0], text: string): void {
    const { tap } = this.options;
    if (tap === null) return;
    const report = (thrown: unknown): void => this.warn(callbackFailed('tap', thrown));
    try {
      Promise.resolve(tap(direction, text)).catch(report);
    } catch (thrown) {
      report(thrown);
    }
  }
}

async function stopAfter(process: Supervisor, work: Promise<unknown>): Promise<void> {
  const timer = setTimeout(() => process.stop(), WIND_DOWN_MS);
  await Promise.race([Promise.allSettled([work]), process.closed]);
  clearTimeout(timer);
  process.stop();
}
