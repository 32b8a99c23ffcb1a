import { messageOf } from '@activecli/events/wire';
import { isGrpcServiceError } from '@temporalio/client';
import type { Failure } from '../messages.js';

/** gRPC's CANCELLED, DEADLINE_EXCEEDED and UNAVAILABLE. A turn outlasts these, until its heartbeats time out. */
const OUT_OF_REACH = [1, 4, 14];
/** INVALID_ARGUMENT, PERMISSION_DENIED, FAILED_PRECONDITION, OUT_OF_RANGE, UNIMPLEMENTED and UNAUTHENTICATED. */
const REFUSED = [3, 7, 9, 11, 12, 16];
/** A refusal is tried again too, since it can come while a credential is being replaced. */
const TRIES = { refused: 3, other: 30 };

/** Decides when a workflow update that keeps failing is given up. */
export class UpdateFailures {
  #count = 0;

  /** Counts one more in a row. Gives the turn's failure if the update should not be tried again. */
  add(error: unknown): Failure | null {
    const cause = (error instanceof Error && error.cause) || error;
    const status = isGrpcServiceError(cause) ? cause.code : -1;
    if (OUT_OF_REACH.includes(status)) return null;
    if (++this.#count < (REFUSED.includes(status) ? TRIES.refused : TRIES.other)) return null;
    const reason = messageOf(cause);
    return {
      code: 'request_failed',
      message: `Temporal refuses the workflow update that brings a turn its answers and interrupts. Allow updates for the namespace and the worker. It said: ${reason}`,
    };
  }

  clear(): void {
    this.#count = 0;
  }
}
