import { invalidOption } from '@activecli/session/adapter';
import { type Client, type WorkflowExecutionDescription, WorkflowNotFoundError } from '@temporalio/client';
import {
  type Answer,
  FORMAT_VERSION,
  MESSAGE_SIGNAL,
  type Message,
  WORKFLOW_TYPE,
  type WorkflowState,
} from '../messages.js';

/** A client's side of one conversation's workflow. Its id is shared with the whole namespace. */
export class WorkflowContact {
  readonly #client: Client;
  readonly #id: string;

  constructor(client: Client, id: string) {
    this.#client = client;
    this.#id = id;
  }

  /**
   * Sends a prompt, and starts the workflow if none runs.
   *
   * @throws `invalid_option` if the id is another workflow's, or the workflow runs on another task queue.
   */
  async prompt(message: Message, taskQueue: string): Promise<void> {
    const running = await this.#findRunning();
    if (running !== null && running.taskQueue !== taskQueue) {
      throw invalidOption(
        `The conversation "${this.#id}" runs on the task queue "${running.taskQueue}", not "${taskQueue}". To move it, ` +
          'call stop() and let its workflow end, or terminate the workflow if that queue has no worker. Then send again.',
      );
    }
    const state: WorkflowState = { version: FORMAT_VERSION, queue: [], failures: [], isStopping: false };
    const start = { workflowId: this.#id, taskQueue, args: [state] };
    await this.#client.workflow.signalWithStart(WORKFLOW_TYPE, {
      ...start,
      signal: MESSAGE_SIGNAL,
      signalArgs: [message],
    });
  }

  /**
   * Resolves with the id of the run that was looked at, or with `null` if no workflow is there for the message.
   *
   * @throws `invalid_option` if the id is another workflow's.
   */
  async signal(message: Message): Promise<string | null> {
    const running = await this.#findRunning();
    if (running === null) return null;
    // A turn ends with its run, so an answer is of no use to the next one.
    const workflow = this.#client.workflow.getHandle(this.#id, message.type === 'answer' ? running.runId : undefined);
    return workflow.signal(MESSAGE_SIGNAL, message).then(() => running.runId, nullIfNotFound);
  }

  /** The first answer to a request that the run's history shows so far. This needs no worker. */
  async findFirstAnswer(runId: string, requestId: string): Promise<Answer | null> {
    const { namespace, loadedDataConverter } = this.#client.options;
    const context = { type: 'workflow', namespace, workflowId: this.#id } as const;
    const { events } = await this.#client.workflow.getHandle(this.#id, runId).fetchHistory();
    for (const { workflowExecutionSignaledEventAttributes: signal } of events ?? []) {
      if (signal?.signalName !== MESSAGE_SIGNAL) continue;
      let payloads = signal.input?.payloads ?? [];
      for (const codec of loadedDataConverter.payloadCodecs.toReversed())
        payloads = await codec.decode(payloads, context);
      const message = payloads[0] && loadedDataConverter.payloadConverter.fromPayload<Message>(payloads[0], context);
      if (message?.type === 'answer' && message.requestId === requestId) return message;
    }
    return null;
  }

  /** Temporal gives a signal to whatever workflow has the id, of any type. */
  async #findRunning(): Promise<WorkflowExecutionDescription | null> {
    const latest = await this.#client.workflow.getHandle(this.#id).describe().catch(nullIfNotFound);
    if (latest === null || latest.closeTime !== undefined) return null;
    if (latest.type === WORKFLOW_TYPE) return latest;
    throw invalidOption(
      `A workflow of the type "${latest.type}" has the id "${this.#id}". Give the conversation another id.`,
    );
  }
}

function nullIfNotFound(error: unknown): null {
  if (error instanceof WorkflowNotFoundError) return null;
  throw error;
}
