import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Update } from '@activecli/events';
import { asObjects, messageOf } from '@activecli/events/wire';
import { Command } from '@activecli/session';
import { adapterFor, programOf } from '../../agents/adapter.js';
import { inEmptyFolder } from '../../agents/empty-folder.js';
import type { AgentName } from '../../agents/names.js';
import { outputOf } from '../../agents/output-of.js';
import type { RunOptions } from '../options.js';

/** A conversation in a format that only its own agent reads. */
export interface KeptConversation {
  readonly id: string;
  read(): Promise<Update[]>;
}

/** The conversations of opencode and Copilot CLI whose ids begin so. The prefix holds only letters, digits, _ and -. */
export function findKeptConversations(idPrefix: string, options: RunOptions): Promise<KeptConversation[]> {
  return idPrefix.startsWith('ses_') ? findInOpencode(idPrefix, options) : findInCopilot(idPrefix, options);
}

async function findInOpencode(idPrefix: string, options: RunOptions): Promise<KeptConversation[]> {
  // Its own list has only one project's conversations.
  const query = `select id, directory from session where id glob '${idPrefix}*' order by id limit 100`;
  const program = programOf('opencode', executableOf('opencode', options));
  const rows = await inEmptyFolder((workingDirectory) =>
    outputOf(program, ['db', query, '--format', 'json'], { workingDirectory }),
  )
    .then((output) => asObjects(JSON.parse(output)))
    .catch(unreadable('opencode', idPrefix));
  return rows.map(({ id, directory }) => ({
    id: String(id),
    // It loads the plugins of the conversation's own folder, so that is the folder whose trust must be checked.
    read: () =>
      inEmptyFolder((empty) =>
        askAgent('opencode', String(id), existsSync(String(directory)) ? String(directory) : empty, options),
      ),
  }));
}

async function findInCopilot(idPrefix: string, options: RunOptions): Promise<KeptConversation[]> {
  const folder = join(process.env.COPILOT_HOME || join(homedir(), '.copilot'), 'session-state');
  const ids = existsSync(folder) ? await readdir(folder) : [];
  return ids
    .filter((id) => id.startsWith(idPrefix) && existsSync(join(folder, id, 'events.jsonl')))
    .map((id) => ({ id, read: () => inEmptyFolder((empty) => askAgent('copilot', id, empty, options)) }));
}

/** The agent reopens the conversation, and is sent no prompt. */
async function askAgent(agent: AgentName, sessionId: string, folder: string, options: RunOptions): Promise<Update[]> {
  // The user's word on trust is about the run's own folder.
  const trustWorkspace = folder === resolve(options.cwd ?? '.') && options.trustWorkspace === true;
  const adapter = adapterFor(agent, { executable: executableOf(agent, options), trustWorkspace });
  const command = new Command(adapter, { workingDirectory: folder, sessionId, resume: true });
  try {
    return await command.history().catch(unreadable(agent, sessionId));
  } finally {
    await command.stop();
  }
}

function executableOf(agent: AgentName, options: RunOptions): string | undefined {
  return options.agent === agent ? options.executable : undefined;
}

function unreadable(agent: AgentName, id: string): (cause: unknown) => never {
  return (cause) => {
    throw new Error(`${id} can only be read by ${agent}, which failed: ${messageOf(cause)}`, { cause });
  };
}
