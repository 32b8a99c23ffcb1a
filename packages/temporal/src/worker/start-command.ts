import { ActiveCliError, type Command, type SpawnOptionsInit } from '@activecli/session';
import type { AgentSession } from '../journal/rows.js';

/**
 * Starts the CLI on the agent's conversation, or on a new one under an id of the agent's choosing.
 *
 * A first turn that is lost or cut short can leave an id with nothing to resume. Only then does a conversation
 * that is not found start afresh.
 */
export async function startCommand(
  session: AgentSession | null,
  create: (identity: Pick<SpawnOptionsInit, 'sessionId' | 'resume'>) => Command,
  signal: AbortSignal,
): Promise<Command> {
  const command = create(session === null ? {} : { sessionId: session.id, resume: true });
  const stop = (): void => void command.stop();
  signal.addEventListener('abort', stop);
  try {
    if (!signal.aborted) await command.start();
    return command;
  } catch (error) {
    await command.stop();
    const isNotFound = error instanceof ActiveCliError && error.code === 'session_not_found';
    if (!isNotFound || session === null || session.hasHistory) throw error;
    return await startCommand(null, create, signal);
  } finally {
    signal.removeEventListener('abort', stop);
  }
}
