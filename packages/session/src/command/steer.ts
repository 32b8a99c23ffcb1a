import type { AgentProcess } from '../agent/agent-process.js';
import { checkOptions } from '../check-options.js';
import { ActiveCliError, asActiveCliError } from '../errors.js';
import { limitedMode } from '../modes/mode-state.js';
import type { TurnQueue } from '../queue/turn-queue.js';
import { TurnState } from '../queue/turn-state.js';
import { SEND_RULES, type SendOptions, toPrompt } from '../turns/prompt.js';
import type { Turn } from '../turns/turn.js';
import { promptUpdate } from '../updates/session-updates.js';
import type { Subscribers } from '../updates/subscribers.js';
import type { UpdateStream } from '../updates/update-stream.js';
import type { ProcessManager } from './process-manager.js';

const TASK = 'add to a running turn';

/** What `steer` takes beside the text. In a turn that was sent with `literal`, the text is always literal. */
export type SteerOptions = Pick<SendOptions, 'images' | 'literal'>;

/** Text that was given to `steer`. */
export interface Steering {
  /** The id of its `prompt` update. */
  readonly promptId: string;
  /** The turn that was running, if one was. */
  readonly runningTurn: Turn | null;
  /** Ends as the turn that gets the text does: the one that was running, or else a turn of its own. */
  readonly turn: Turn;
}

/** Queues the text as the next prompt, and takes it out of the queue again if the running turn takes it first. */
export async function steer(
  processes: ProcessManager,
  queue: TurnQueue,
  subscribers: Subscribers,
  text: string,
  options: SteerOptions,
): Promise<Steering> {
  const carrier = queue.running;
  checkOptions('steer', options, { images: SEND_RULES.images, literal: SEND_RULES.literal });
  const literal = carrier?.request.isLiteral || options.literal;
  const prompt = toPrompt(text, { images: options.images, literal });
  const sentIn = processes.requestedMode;
  // Only a handshake can show that an agent has more than its adapter claims.
  if (!processes.capabilities.steer && processes.adapter.capabilities?.steer !== false) {
    const throwIfStopped = processes.watchForStop(TASK);
    if (!(await carrier?.whenWritten())) {
      throwIfStopped();
      await processes.start();
    }
    throwIfStopped();
  }
  processes.require('steer', TASK);

  const { requestedMode } = processes;
  const mode = requestedMode && limitedMode(carrier === null ? sentIn : carrier.mode, requestedMode);
  const state = new TurnState({ prompt, mode, isLiteral: literal === true }, subscribers);
  if (carrier !== null) queue.holdDuring(offer(processes, subscribers.updates, state, carrier));
  const turn = queue.add(state, { isFirst: carrier !== null });
  return { promptId: prompt.id, runningTurn: carrier?.turn ?? null, turn };
}

async function offer(
  processes: ProcessManager,
  updates: UpdateStream,
  state: TurnState,
  carrier: TurnState,
): Promise<void> {
  const connection = await carrier.whenWritten();
  const agent = processes.current;
  if (agent?.turns.current !== carrier || !agent.capabilities.steer || carrier.request.isCompaction || state.isSettled)
    return;
  let [isTaken, isGivenBack] = [false, false];
  const onTaken = (): void => {
    isTaken = true;
    const feed = carrier.isSettled ? undefined : carrier.feed;
    updates.emit({ ...promptUpdate(state.prompt), isSteered: true }, feed);
  };
  const { pending } = agent.channel;
  if (pending.failure !== null) return;
  const give = async (): Promise<void> => {
    await connection?.steer?.(state.prompt, onTaken);
    // A connection may let go of all that it holds as its process ends, which says nothing of the CLI.
    isGivenBack = pending.failure === null;
  };
  const offered = pending.whileAlive(give).catch(() => null);
  await carrier.settled;
  // A CLI that does not say what became of the text is stopped, so that it can't run it too.
  if (!isTaken) await pending.inTime('give back steered text', () => offered).catch(() => agent.channel.stop());
  if (!isTaken && !isGivenBack && (await isStored(processes, state, agent)) && !isTaken) onTaken();
  if (isTaken) state.settleLike(carrier);
}

/**
 * Asks the conversation whether it has text that the CLI never answered for, since the answer may have been lost with
 * the link. If that can't be told, the text's own turn fails, so that it is not sent a second time.
 */
async function isStored(processes: ProcessManager, state: TurnState, agent: AgentProcess): Promise<boolean> {
  try {
    if (!agent.channel.isAlive) await agent.closed;
    if (state.isSettled) return false;
    const updates = await processes.history();
    return updates.some((update) => update.type === 'prompt' && update.id === state.prompt.id);
  } catch (cause) {
    const reason = asActiveCliError(cause).message;
    const message = `${agent.adapter.name} did not say whether it took the steered text, so that was not sent again. Look at the conversation before you repeat it. ${reason}`;
    state.settle(new ActiveCliError('exited', message, { cause }));
    return false;
  }
}
