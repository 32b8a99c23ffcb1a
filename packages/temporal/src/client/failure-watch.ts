import { type Client, WorkflowNotFoundError } from '@temporalio/client';
import { FAILURE_QUERY, type Failure, WORKFLOW_TYPE } from '../messages.js';

const FIRST_CHECK_MS = 2000;
const LONGEST_PAUSE_MS = 60_000;
const CALL_TIMEOUT_MS = 15_000;

/** Asks a workflow, ever less often, whether a silent turn can still end, so that nobody waits for one that can't. */
export class FailureWatch {
  /** Set once the workflow is known to do no more for the turn. */
  failure: Failure | null = null;
  readonly #client: Client;
  readonly #workflowId: string;
  readonly #turnId: string;
  #checkedAt = 0;
  #isChecking = false;

  constructor(client: Client, workflowId: string, turnId: string) {
    this.#client = client;
    this.#workflowId = workflowId;
    this.#turnId = turnId;
  }

  /** Starts a check if one is due. It is not awaited, since a query waits for a worker. */
  noteSilence(silenceMs: number): void {
    // Checks come after 2, 8 and 32 s. A query can cost a worker a replay, and turns are silent when workers are busy.
    const pauseMs = Math.min(silenceMs * 0.75, LONGEST_PAUSE_MS);
    if (this.#isChecking || silenceMs < FIRST_CHECK_MS || performance.now() - this.#checkedAt < pauseMs) return;
    this.#isChecking = true;
    void this.#client
      .withDeadline(Date.now() + CALL_TIMEOUT_MS, () => this.#ask())
      // While Temporal or its workers are out of reach, the turn is only delayed.
      .catch((error: unknown) => (error instanceof WorkflowNotFoundError ? ended('does not exist') : null))
      .then((failure) => {
        this.failure = failure;
        this.#checkedAt = performance.now();
        this.#isChecking = false;
      });
  }

  async #ask(): Promise<Failure | null> {
    const workflow = this.#client.workflow.getHandle(this.#workflowId);
    const { type, status } = await workflow.describe();
    if (type !== WORKFLOW_TYPE) return ended(`has lost its id to one of the type "${type}"`);
    const { name } = status;
    if (name === 'TERMINATED' || name === 'CANCELLED' || name === 'FAILED' || name === 'TIMED_OUT') {
      return ended(`has the status ${name}`);
    }
    return workflow.query<Failure | null, [string]>(FAILURE_QUERY, this.#turnId);
  }
}

function ended(how: string): Failure {
  return { code: 'turn_lost', message: `The turn has no outcome, and the conversation's workflow ${how}.` };
}
