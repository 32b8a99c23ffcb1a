import type { Channel } from '../channel/channel.js';
import { ActiveCliError } from '../errors.js';

interface LiveProcess {
  readonly channel: Channel;
  readonly sessionId: string | null;
  readonly closed: Promise<unknown>;
  stop(): Promise<void>;
  /** Whether stopping it would end any work. */
  readonly isBusy: boolean;
}

/** Every process of this host that is not yet gone. */
const processes = new Set<LiveProcess>();

/**
 * Registers a process that is about to start. Two on one conversation would fork its history, so a resume stops an
 * idle one that has the same id, and any start waits for those on their way out.
 *
 * @returns What to wait for before starting, if anything.
 * @throws `session_busy` if a process is at work on the conversation.
 */
export function claimConversation(newcomer: LiveProcess): Promise<unknown> | undefined {
  const { agent, options } = newcomer.channel;
  const isRival = ({ sessionId, channel }: LiveProcess): boolean =>
    sessionId === options.sessionId &&
    channel.agent === agent &&
    (!channel.isAlive || (options.resume && !options.fork));
  const rivals = options.sessionId === null ? [] : [...processes].filter(isRival);
  if (rivals.some(({ channel, isBusy }) => channel.isAlive && isBusy)) {
    const message = `Another Command or Session is at work on conversation ${options.sessionId}. Wait for it, stop it, or fork.`;
    throw new ActiveCliError('session_busy', message);
  }
  processes.add(newcomer);
  void newcomer.closed.then(() => processes.delete(newcomer));
  if (rivals.length === 0) return undefined;
  return Promise.all(rivals.map((rival) => (rival.channel.isAlive ? rival.stop() : rival.closed)));
}
