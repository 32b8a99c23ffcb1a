import type { JsonObject, Update } from '@activecli/events';
import { isObject } from '@activecli/events/wire';
import type { ConversationStore } from '@activecli/session';
import { type Client, WorkflowNotFoundError } from '@temporalio/client';
import { listTurns } from '../journal/conversation-index.js';
import { checkStore, Journal } from '../journal/journal.js';
import type { PermissionRequest } from '../journal/rows.js';
import {
  type Answer,
  FORMAT_VERSION,
  MESSAGE_SIGNAL,
  type Message,
  WORKFLOW_TYPE,
  type WorkflowState,
} from '../messages.js';
import { type ConversationTurn, followTurn, type WaitOptions } from './conversation-turn.js';
import { FailureWatch } from './failure-watch.js';
import { pauseAfter } from './polling.js';
import { readOpenRequests } from './read-turn.js';
import { checkSize, invalid, type PromptOptions, toTurnRequest } from './turn-request.js';

/** Where a conversation runs. */
export interface ConversationOptions {
  /** Your Temporal client. It is never closed. */
  readonly client: Client;
  /** The store that the workers have. */
  readonly store: ConversationStore;
  /** The task queue that the workers poll. */
  readonly taskQueue: string;
  /** How long a worker may be silent before its turn is lost. Default: 30 000. */
  readonly heartbeatTimeoutMs?: number;
}

/** A client of one conversation, which runs as a Temporal workflow. Any number of processes may have one for an id. */
export class Conversation {
  /** The id that you chose, which is also the workflow's. */
  readonly id: string;
  readonly #options: Required<ConversationOptions>;
  readonly #journal: Journal;
  #lastSignal: Promise<unknown> = Promise.resolve();

  /**
   * Contacts nothing. The first `send` starts the workflow.
   *
   * @throws `invalid_option`
   */
  constructor(id: string, options: ConversationOptions) {
    if (typeof id !== 'string' || id === '') throw invalid('A conversation needs an id.');
    const { client, store, taskQueue, heartbeatTimeoutMs = 30_000, ...rest } = { ...options };
    const [unknown] = Object.keys(rest);
    if (unknown !== undefined) throw invalid(`A conversation has no option "${unknown}".`);
    if (client?.workflow === undefined) throw invalid('client must be a Client of @temporalio/client.');
    if (typeof taskQueue !== 'string' || taskQueue === '') throw invalid('taskQueue must be a non-empty string.');
    if (!Number.isInteger(heartbeatTimeoutMs) || heartbeatTimeoutMs < 1000 || heartbeatTimeoutMs > 86_400_000) {
      throw invalid('heartbeatTimeoutMs must be a whole number from 1000 to 86400000.');
    }
    checkStore(store);
    this.id = id;
    this.#options = { client, store, taskQueue, heartbeatTimeoutMs };
    this.#journal = new Journal(store, id);
  }

  /**
   * Queues a prompt, and resolves once Temporal has it, whether or not a worker is up. Prompts run one at a time.
   * Rejects with `invalid_option` for a prompt that is empty or over 1 MiB.
   */
  async send(text: string, options: PromptOptions = {}): Promise<ConversationTurn> {
    const request = toTurnRequest(text, options, this.#options.heartbeatTimeoutMs);
    await this.#signal({ type: 'prompt', request });
    return this.turn(request.turnId);
  }

  /**
   * A turn that was sent earlier, by any client.
   *
   * @throws `invalid_option` for what is not a turn's id.
   */
  turn(id: string): ConversationTurn {
    checkTurnId(id);
    return followTurn(this.#journal, id, new FailureWatch(this.#options.client, this.id, id));
  }

  /** Every update from the first turn on, and then each new one. It goes on until the loop is left. */
  async *updates(options: WaitOptions = {}): AsyncIterableIterator<Update> {
    for (let count = 0, heardAt = performance.now(); ; ) {
      for (const id of (await listTurns(this.#journal)).slice(count)) {
        yield* this.turn(id).updates(options);
        count++;
        heardAt = performance.now();
      }
      await pauseAfter(performance.now() - heardAt, options.signal);
    }
  }

  /** The permission requests that wait for an answer. */
  async openRequests(): Promise<PermissionRequest[]> {
    const latest = (await listTurns(this.#journal)).at(-1);
    return latest === undefined ? [] : readOpenRequests(this.#journal, latest);
  }

  /**
   * Lets a tool run. Only a request's first answer counts.
   *
   * @param input - Replaces the whole of the tool's input, unless it is empty.
   * @returns `false` if the request was no longer open.
   */
  async approve(request: Pick<PermissionRequest, 'id' | 'turnId'>, input: JsonObject = {}): Promise<boolean> {
    if (!isObject(input)) throw invalid('The input must be an object, or be left out.');
    const edit = Object.keys(input).length > 0 && { input };
    return this.#answer({ type: 'answer', turnId: request?.turnId, requestId: request?.id, isApproved: true, ...edit });
  }

  /**
   * Refuses a tool. The model is told the reason, and goes on.
   *
   * @returns `false` if the request was no longer open.
   */
  async deny(request: Pick<PermissionRequest, 'id' | 'turnId'>, reason?: string): Promise<boolean> {
    if (reason !== undefined && typeof reason !== 'string') throw invalid('The reason must be a string.');
    return this.#answer({ type: 'answer', turnId: request?.turnId, requestId: request?.id, isApproved: false, reason });
  }

  /** Has the running turn end as `interrupted`, also one that waits for a worker. Queued turns go on. */
  async interrupt(): Promise<void> {
    await this.#signal({ type: 'interrupt' });
  }

  /** Has the running and queued turns end as `interrupted`, and then the workflow. A later `send` resumes. */
  async stop(): Promise<void> {
    await this.#signal({ type: 'stop' });
  }

  async #answer(answer: Answer): Promise<boolean> {
    checkTurnId(answer.turnId);
    checkSize('answer', answer);
    const open = await readOpenRequests(this.#journal, answer.turnId);
    return open.some(({ id }) => id === answer.requestId) && this.#signal(answer);
  }

  /** Messages go in the order of the calls, awaited or not. Resolves with `false` if no workflow is there for one. */
  #signal(message: Message): Promise<boolean> {
    const sent = this.#lastSignal.then(() => this.#deliver(message));
    this.#lastSignal = sent.catch(() => null);
    return sent;
  }

  async #deliver(message: Message): Promise<boolean> {
    const { client, taskQueue } = this.#options;
    if (message.type === 'prompt') {
      const state: WorkflowState = { version: FORMAT_VERSION, queue: [], failures: [], isStopping: false };
      const start = { workflowId: this.id, taskQueue, args: [state] };
      await client.workflow.signalWithStart(WORKFLOW_TYPE, { ...start, signal: MESSAGE_SIGNAL, signalArgs: [message] });
      return true;
    }
    try {
      await client.workflow.getHandle(this.id).signal(MESSAGE_SIGNAL, message);
      return true;
    } catch (error) {
      if (error instanceof WorkflowNotFoundError) return false;
      throw error;
    }
  }
}

function checkTurnId(id: unknown): void {
  if (typeof id !== 'string' || !/^[0-9a-f-]{36}$/.test(id)) throw invalid("A turn's id must be one that send gave.");
}
