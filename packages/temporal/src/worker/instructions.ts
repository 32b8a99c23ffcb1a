import { setTimeout } from 'node:timers/promises';
import type { Context } from '@temporalio/activity';
import {
  CancelledFailure,
  WorkflowNotFoundError,
  WorkflowUpdateFailedError,
  type WorkflowUpdateHandle,
} from '@temporalio/client';
import { type Answer, type Failure, INSTRUCTION_UPDATE, type Instruction } from '../messages.js';
import { UpdateFailures } from './update-failures.js';

const RETRY_MS = 1000;
/** A wait for an update's result that fails after this long had been working. */
const WORKING_WAIT_MS = 60_000;

/** What a running turn does with what its workflow tells it. */
export interface InstructionListener {
  onAnswer(answer: Answer): void;
  onInterrupt(): void;
  /** The workflow has ended, or has gone on to another turn. */
  onAbandoned(): void;
  /** Temporal will pass no more instructions on. */
  onRefused(failure: Failure): void;
}

/**
 * Passes a turn's instructions to the listener until `signal` aborts. Each comes as the result of a workflow update, so
 * a wait of a day takes no polling, and an interrupt does not wait for a heartbeat.
 *
 * Resolves once the workflow has accepted the first update. By then an earlier interrupt has been passed on.
 */
export function followInstructions(
  { client, info }: Context,
  turnId: string,
  listener: InstructionListener,
  signal: AbortSignal,
): Promise<void> {
  const workflow = client.workflow.getHandle(info.workflowExecution?.workflowId ?? '', info.workflowExecution?.runId);
  const request = (index: number): Promise<WorkflowUpdateHandle<Instruction | null>> =>
    workflow.startUpdate<Instruction | null, [string, number]>(INSTRUCTION_UPDATE, {
      args: [turnId, index],
      // A repeat under the same id joins the update that is in flight.
      updateId: `${turnId}:${index}`,
      waitForStage: 'ACCEPTED',
    });

  async function follow(onAccepted: () => void): Promise<void> {
    const failures = new UpdateFailures();
    for (let index = 0; !signal.aborted; ) {
      let acceptedAt = Number.POSITIVE_INFINITY;
      try {
        const update = await request(index);
        acceptedAt = performance.now();
        // An update that was completed at once has its result already, and that comes first.
        setImmediate(onAccepted);
        const instruction = await update.result();
        if (instruction === null) return listener.onAbandoned();
        if (instruction.type === 'answer') listener.onAnswer(instruction);
        else listener.onInterrupt();
        index++;
        failures.clear();
      } catch (error) {
        const hasFailed = error instanceof WorkflowUpdateFailedError;
        if (hasFailed && error.cause instanceof CancelledFailure) return listener.onInterrupt();
        if (hasFailed || error instanceof WorkflowNotFoundError) return listener.onAbandoned();
        if (performance.now() - acceptedAt > WORKING_WAIT_MS) failures.clear();
        const failure = signal.aborted ? null : failures.add(error);
        if (failure !== null) return listener.onRefused(failure);
        await setTimeout(RETRY_MS, null, { signal }).catch(() => null);
      }
    }
  }

  return new Promise((resolve) => void client.withAbortSignal(signal, () => follow(resolve)).finally(resolve));
}
