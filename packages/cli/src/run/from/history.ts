import { readUpdates, type Update } from '@activecli/events';
import { listSessions, readLogFile } from '@activecli/events/node';
import { UsageError } from '../../exit.js';
import { chooseById, filesOfSession, isId, STANDARD_INPUT, warnOfSkipped } from '../../log/sources.js';
import type { Screen } from '../../terminal/screen.js';
import type { RunOptions } from '../options.js';
import { findKeptConversations } from './kept-conversations.js';

/** The conversation that `--from` names: a file, or the start of an id of any agent's. */
export async function readFrom(source: string, options: RunOptions, screen: Screen): Promise<Update[]> {
  if (source === STANDARD_INPUT || source.trim() === '')
    throw new UsageError("--from takes a file or a conversation's id. Standard input is for the prompt.");
  screen.setStatus('Reading the conversation');
  const updates = await ((await isId(source)) ? readStored(source, options, screen) : readFiles([source], screen));
  screen.setStatus(null);
  const hasContent = (update: Update): boolean =>
    update.type === 'tool_call' || ((update.type === 'prompt' || update.type === 'text') && update.text.trim() !== '');
  const start = updates.findLastIndex((update) => update.type === 'notice' && update.kind === 'clear') + 1;
  if (updates.slice(start).some(hasContent)) return updates;
  throw new Error(`${source} holds no conversation to go on from${start > 0 ? ' since it was cleared' : ''}.`);
}

async function readStored(idPrefix: string, options: RunOptions, screen: Screen): Promise<Update[]> {
  const logged = (await listSessions({ agent: 'all', idPrefix })).map((session) => ({
    id: session.id,
    // Claude Code's further files are its subagents'. Another agent's conversation may go on in them.
    read: () => readFiles(session.agent === 'claude' ? [session.path] : filesOfSession(session), screen),
  }));
  return chooseById(idPrefix, [...logged, ...(await findKeptConversations(idPrefix, options))]).read();
}

async function readFiles(paths: readonly string[], screen: Screen): Promise<Update[]> {
  const updates: Update[] = [];
  const log = readLogFile(paths, { onSkipped: warnOfSkipped(screen.err) });
  for await (const update of readUpdates(log)) updates.push(update);
  return updates;
}
