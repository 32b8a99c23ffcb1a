import { type Log, LogError, readUpdates, type Update } from '@activecli/events';
import { readLogFile } from '@activecli/events/node';
import { UsageError } from '../../exit.js';
import type { AdapterLogs } from '../../log/adapter-logs.js';
import {
  chooseById,
  filesOfSession,
  findOfAdapter,
  findSession,
  STANDARD_INPUT,
  warnOfSkipped,
} from '../../log/sources.js';
import type { Screen } from '../../terminal/screen.js';
import type { RunOptions } from '../options.js';
import { exportFromOpencode } from './opencode-export.js';

/**
 * The conversation that `--from` names: a file, or the start of an id of any agent's.
 * @param own - The logs of the agent that `--adapter` names, whose ids come first.
 */
export async function readFrom(
  source: string,
  options: RunOptions,
  own: AdapterLogs | null,
  screen: Screen,
): Promise<Update[]> {
  if (source === STANDARD_INPUT || source.trim() === '')
    throw new UsageError("--from takes a file or a conversation's id. Standard input is for the prompt.");
  screen.setStatus('Reading the conversation');
  const updates = await readConversation(source, options, own, screen);
  screen.setStatus(null);
  const hasContent = (update: Update): boolean =>
    update.type === 'tool_call' || ((update.type === 'prompt' || update.type === 'text') && update.text.trim() !== '');
  const start = updates.findLastIndex((update) => update.type === 'notice' && update.kind === 'clear') + 1;
  if (updates.slice(start).some(hasContent)) return updates;
  throw new Error(`${source} holds no conversation to go on from${start > 0 ? ' since it was cleared' : ''}.`);
}

async function readConversation(
  source: string,
  options: RunOptions,
  own: AdapterLogs | null,
  screen: Screen,
): Promise<Update[]> {
  const decoder = own?.decoding?.createDecoder();
  const stored = own && (await findOfAdapter(source, own));
  if (stored?.length) {
    const { path } = chooseById(source, stored);
    return collect(readUpdates(readLogFile(path, { onSkipped: warnOfSkipped(screen.err) }), { decoder }));
  }
  const log = await openLog(source, options, screen);
  return collect(readUpdates(log)).catch((error: unknown) => {
    // A file in no built-in format may be a log of the adapter's own agent.
    if (decoder === undefined || !(error instanceof LogError) || error.code !== 'no_entries') throw error;
    return collect(readUpdates(log, { decoder }));
  });
}

async function collect(updates: AsyncIterable<Update>): Promise<Update[]> {
  const all: Update[] = [];
  for await (const update of updates) all.push(update);
  return all;
}

async function openLog(source: string, options: RunOptions, screen: Screen): Promise<Log> {
  const reading = { onSkipped: warnOfSkipped(screen.err) };
  try {
    const session = await findSession(source);
    if (session === null) return readLogFile(source, reading);
    // Claude Code's further files are its subagents'. Another agent's conversation may go on in them.
    return readLogFile(session.agent === 'claude' ? session.path : filesOfSession(session), reading);
  } catch (error) {
    if (!(error instanceof LogError) || error.neededNode === null) throw error;
    return exportFromOpencode(source, options, error);
  }
}
