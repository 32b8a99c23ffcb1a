import type { Failure, Instruction, Message, QueuedTurn, TurnRequest, WorkflowState } from '../messages.js';

/** The queue goes to the next run in one payload, with the failures, and Temporal's limit for that is 2 MiB. */
const MAX_QUEUE_BYTES = 1.5 * 1024 * 1024;
const MAX_FAILURES = 100;

const QUEUE_FULL: Failure = {
  code: 'session_busy',
  message: 'The prompts that wait would pass 1.5 MiB, so this one was not queued. Send it again later.',
};
const UNKNOWN_TURN: Failure = {
  code: 'turn_lost',
  message: "The turn has no outcome, and the conversation's workflow does not hold it.",
};

export function receive(state: WorkflowState, message: Message): void {
  if (message.type === 'prompt') enqueue(state, message.request);
  else if (message.type === 'interrupt') instruct(state.queue[0], message);
  else if (message.type === 'answer') instruct(findTurn(state, message.turnId), message);
  else if (message.type === 'stop') {
    state.isStopping = true;
    for (const turn of state.queue) instruct(turn, { type: 'interrupt' });
  }
}

export function findTurn({ queue }: WorkflowState, turnId: string): QueuedTurn | undefined {
  return queue.find(({ request }) => request.turnId === turnId);
}

/** For a turn whose log has no end: `null` while one can still come, and otherwise why none will. */
export function failureOf(state: WorkflowState, turnId: string): Failure | null {
  if (findTurn(state, turnId) !== undefined) return null;
  return state.failures.find((failure) => failure.turnId === turnId) ?? UNKNOWN_TURN;
}

export function recordFailure({ failures }: WorkflowState, turnId: string, failure: Failure): void {
  failures.push({ turnId, ...failure });
  if (failures.length > MAX_FAILURES) failures.shift();
}

export function fitsInPayload(queue: readonly QueuedTurn[]): boolean {
  return new TextEncoder().encode(JSON.stringify(queue)).length <= MAX_QUEUE_BYTES;
}

function enqueue(state: WorkflowState, request: TurnRequest): void {
  const turn = { request, instructions: [] };
  state.isStopping = false;
  if (fitsInPayload([...state.queue.slice(1), turn])) state.queue.push(turn);
  else recordFailure(state, request.turnId, QUEUE_FULL);
}

/** Only a turn's first interrupt counts, and a request's first answer. */
function instruct(turn: QueuedTurn | undefined, instruction: Instruction): void {
  const subjectOf = (some: Instruction): string | null => (some.type === 'answer' ? some.requestId : null);
  const isRepeat = turn?.instructions.some((earlier) => subjectOf(earlier) === subjectOf(instruction));
  if (!isRepeat) turn?.instructions.push(instruction);
}
