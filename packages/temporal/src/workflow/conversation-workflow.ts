import {
  ActivityCancellationType,
  type ActivityFailure,
  ApplicationFailure,
  allHandlersFinished,
  condition,
  continueAsNew,
  defineQuery,
  defineSignal,
  defineUpdate,
  isCancellation,
  proxyActivities,
  setHandler,
  workflowInfo,
} from '@temporalio/workflow';
import {
  type Activities,
  describeWrongVersion,
  FAILURE_QUERY,
  type Failure,
  FORMAT_VERSION,
  INSTRUCTION_UPDATE,
  type Instruction,
  MESSAGE_SIGNAL,
  type Message,
  type TurnRequest,
  type WorkflowState,
} from '../messages.js';
import { failureOf, findTurn, fitsInPayload, receive, recordFailure } from './workflow-state.js';

/** The workflow of one conversation. It runs prompts in order, each as an activity. A `Conversation` starts it. */
export async function activeCliConversation(state: WorkflowState): Promise<void> {
  if (state.version !== FORMAT_VERSION) {
    throw ApplicationFailure.nonRetryable(describeWrongVersion('The workflow', state.version), 'unsupported');
  }
  setHandler(defineSignal<[Message]>(MESSAGE_SIGNAL), (message) => receive(state, message));
  setHandler(defineQuery<Failure | null, [string]>(FAILURE_QUERY), (turnId) => failureOf(state, turnId));
  // Only the running turn waits on an update, so Temporal's limit of ten in flight is never reached.
  setHandler(defineUpdate<Instruction | null, [string, number]>(INSTRUCTION_UPDATE), async (turnId, index) => {
    await condition(() => (findTurn(state, turnId)?.instructions.length ?? Infinity) > index);
    return findTurn(state, turnId)?.instructions[index] ?? null;
  });

  for (;;) {
    await condition(() => state.queue.length > 0 || state.isStopping);
    const [turn] = state.queue;
    if (turn === undefined) return;
    const failure = await runTurn(turn.request);
    if (failure !== null) recordFailure(state, turn.request.turnId, failure);
    state.queue.shift();
    await condition(allHandlersFinished);
    if (workflowInfo().continueAsNewSuggested && fitsInPayload(state.queue)) await continueAsNew(state);
  }
}

/** A turn's own outcome goes to its log. This gives a failure only if no attempt could write one there. */
async function runTurn(request: TurnRequest): Promise<Failure | null> {
  const { activeCliTurn } = proxyActivities<Activities>({
    taskQueue: request.taskQueue,
    startToCloseTimeout: '30 days',
    heartbeatTimeout: request.heartbeatTimeoutMs,
    cancellationType: ActivityCancellationType.WAIT_CANCELLATION_COMPLETED,
    retry: { initialInterval: '200 ms', maximumAttempts: 6 },
  });
  try {
    await activeCliTurn(request);
    return null;
  } catch (error) {
    if (isCancellation(error)) throw error;
    const { cause } = error as ActivityFailure;
    const type = cause instanceof ApplicationFailure ? cause.type : null;
    const code = type === 'store_failed' || type === 'unsupported' ? type : 'turn_lost';
    return { code, message: `No worker could finish the turn: ${cause?.message.slice(0, 500)}` };
  }
}
