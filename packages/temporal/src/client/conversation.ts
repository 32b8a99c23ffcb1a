import type { JsonObject, ToolDetail, Update } from '@activecli/events';
import { isObject } from '@activecli/events/wire';
import type { ConversationStore, PermissionModeInput } from '@activecli/session';
import {
  checkAnswers,
  checkMode,
  checkOptions,
  invalidOption,
  type OptionRule,
  optionRules,
} from '@activecli/session/adapter';
import type { Client } from '@temporalio/client';
import { listTurns } from '../journal/conversation-index.js';
import { Journal } from '../journal/journal.js';
import type { PermissionRequest } from '../journal/rows.js';
import { TurnLogReader } from '../journal/turn-log-reader.js';
import type { Answer, Message } from '../messages.js';
import { requireOptions, STORE_RULE } from '../options.js';
import { type ConversationTurn, checkWaitOptions, followTurn, type WaitOptions } from './conversation-turn.js';
import { FailureWatch } from './failure-watch.js';
import { isFirstAnswer } from './first-answer.js';
import { patiently, pauseAfter } from './polling.js';
import { readOpenRequests } from './read-turn.js';
import { checkSize, type PromptOptions, toTurnRequest } from './turn-request.js';
import { WorkflowContact } from './workflow-contact.js';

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

const RULES: Readonly<Record<keyof ConversationOptions, OptionRule>> = {
  client: ['a Client of @temporalio/client', (client) => isObject(client) && client.workflow !== undefined],
  store: STORE_RULE,
  taskQueue: optionRules.text,
  heartbeatTimeoutMs: [
    'a whole number from 1000 to 86400000',
    (ms) => Number.isInteger(ms) && Number(ms) >= 1000 && Number(ms) <= 86_400_000,
  ],
};

/** A client of one conversation, which runs as a Temporal workflow. Any number of processes may have one for an id. */
export class Conversation {
  /** The id that you chose, which is also the workflow's. */
  readonly id: string;
  readonly #options: Required<ConversationOptions>;
  readonly #journal: Journal;
  readonly #workflow: WorkflowContact;
  readonly #messagesInOrder = inOrder();
  readonly #answersInOrder = inOrder();

  /**
   * Contacts nothing. The first `send` starts the workflow.
   *
   * @throws `invalid_option`
   */
  constructor(id: string, options: ConversationOptions) {
    if (typeof id !== 'string' || id === '') throw invalidOption('A conversation needs an id.');
    checkOptions('Conversation', options, RULES);
    requireOptions('Conversation', options, ['client', 'store', 'taskQueue']);
    const { client, store, taskQueue, heartbeatTimeoutMs = 30_000 } = options;
    this.id = id;
    this.#options = { client, store, taskQueue, heartbeatTimeoutMs };
    this.#journal = new Journal(store, id);
    this.#workflow = new WorkflowContact(client, id);
  }

  /**
   * Queues a prompt, and resolves once Temporal has it, whether or not a worker is up. Prompts run one at a time.
   * Rejects with `invalid_option` for a prompt that is empty or over 1 MiB, for an id that another workflow has, and
   * while the conversation's workflow runs on another task queue.
   */
  async send(text: string, options: PromptOptions = {}): Promise<ConversationTurn> {
    const request = toTurnRequest(text, options, this.#options);
    await this.#messagesInOrder(() => this.#workflow.prompt({ type: 'prompt', request }, this.#options.taskQueue));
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
    checkWaitOptions('updates', options);
    for (let count = 0, heardAt = performance.now(); ; ) {
      for (const id of (await patiently(() => listTurns(this.#journal), options.signal)).slice(count)) {
        yield* this.turn(id).updates(options);
        count++;
        heardAt = performance.now();
      }
      await pauseAfter(performance.now() - heardAt, options.signal);
    }
  }

  /** The permission requests that wait for an answer. */
  async openRequests(): Promise<PermissionRequest[]> {
    const latest = (await patiently(() => listTurns(this.#journal))).at(-1);
    return latest === undefined ? [] : readOpenRequests(new TurnLogReader(this.#journal, latest));
  }

  /**
   * Lets a tool run. Only a request's first answer counts.
   *
   * @param input - Replaces the whole of the tool's input, unless it is empty.
   * @returns `false` if the request was no longer open, or another answer came first.
   */
  async approve(request: Pick<PermissionRequest, 'id' | 'turnId'>, input: JsonObject = {}): Promise<boolean> {
    if (!isObject(input)) throw invalidOption('The input must be an object, or be left out.');
    const edit = Object.keys(input).length > 0 && { input };
    return this.#answer({ ...addressOf(request), isApproved: true, ...edit });
  }

  /**
   * Answers a request whose `detail` is a `question`. Rejects with `invalid_option` for any other, and for a question
   * that was not asked.
   *
   * @param answers - By each question's text: an option's label, several of them, or the user's own words.
   * @returns `false` if the request was no longer open, or another answer came first.
   */
  async answer(
    request: Pick<PermissionRequest, 'id' | 'turnId'>,
    answers: Readonly<Record<string, string | readonly string[]>>,
  ): Promise<boolean> {
    return this.#answer({ ...addressOf(request), isApproved: true, answers }, (detail) => {
      requireDetail('answer', detail, 'question');
      checkAnswers(detail, answers);
    });
  }

  /**
   * Approves a request whose `detail` is a `plan`, and has the rest of its turn run in a mode. Rejects with
   * `invalid_option` for any other request.
   *
   * @returns `false` if the request was no longer open, or another answer came first.
   */
  async approveInto(request: Pick<PermissionRequest, 'id' | 'turnId'>, mode: PermissionModeInput): Promise<boolean> {
    return this.#answer({ ...addressOf(request), isApproved: true, mode: checkMode(mode).name }, (detail) =>
      requireDetail('approveInto', detail, 'plan'),
    );
  }

  /**
   * Refuses a tool. The model is told the reason, and goes on.
   *
   * @returns `false` if the request was no longer open, or another answer came first.
   */
  async deny(request: Pick<PermissionRequest, 'id' | 'turnId'>, reason?: string): Promise<boolean> {
    if (reason !== undefined && typeof reason !== 'string') throw invalidOption('The reason must be a string.');
    return this.#answer({ ...addressOf(request), isApproved: false, reason });
  }

  /** Has the running turn end as `interrupted`, also one that waits for a worker. Queued turns go on. */
  async interrupt(): Promise<void> {
    await this.#signal({ type: 'interrupt' });
  }

  /** Has the running and queued turns end as `interrupted`, and then the workflow. A later `send` resumes. */
  async stop(): Promise<void> {
    await this.#signal({ type: 'stop' });
  }

  /** @param check - Throws if the decision does not fit the request, which then stays open. */
  async #answer(decision: Answer, check?: (detail: ToolDetail) => void): Promise<boolean> {
    const answer = { ...decision, id: crypto.randomUUID() };
    const { turnId, requestId } = answer;
    checkTurnId(turnId);
    checkSize('answer', answer);
    const log = new TurnLogReader(this.#journal, turnId);
    // Answers have an order of their own, so that a slow store does not hold up an interrupt.
    const runId = await this.#answersInOrder(async () => {
      const request = (await readOpenRequests(log)).find(({ id }) => id === requestId);
      if (request === undefined) return null;
      check?.(request.detail);
      return this.#signal(answer);
    });
    return runId !== null && isFirstAnswer(answer, log, () => this.#workflow.findFirstAnswer(runId, requestId));
  }

  #signal(message: Message): Promise<string | null> {
    return this.#messagesInOrder(() => this.#workflow.signal(message));
  }
}

/** Gives a function that runs work in the order of its calls, awaited or not. */
function inOrder(): <T>(work: () => Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const done = last.then(work);
    last = done.catch(() => null);
    return done;
  };
}

function addressOf(request: Pick<PermissionRequest, 'id' | 'turnId'>): Pick<Answer, 'type' | 'turnId' | 'requestId'> {
  return { type: 'answer', turnId: request?.turnId, requestId: request?.id };
}

function requireDetail(method: string, { type }: ToolDetail, wanted: ToolDetail['type']): void {
  if (type !== wanted)
    throw invalidOption(`${method} is for a ${wanted}, and this request is none. Use approve or deny.`);
}

function checkTurnId(id: unknown): void {
  if (typeof id !== 'string' || !/^[0-9a-f-]{36}$/.test(id))
    throw invalidOption("A turn's id must be one that send gave.");
}
