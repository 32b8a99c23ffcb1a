import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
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
export async function findKeptConversations(idPrefix: string, options: RunOptions): Promise<KeptConversation[]> {
  const agent = idPrefix.startsWith('ses_') ? 'opencode' : 'copilot';
  const program = programOf(agent, options.agent === agent ? options.executable : undefined);
  const unreadable = (cause: unknown): never => {
    throw new Error(`${idPrefix} can only be read by ${agent}, which failed: ${messageOf(cause)}`, { cause });
  };
  const ids = await (agent === 'opencode'
    ? idsOfOpencode(idPrefix, program).catch(unreadable)
    : idsOfCopilot(idPrefix));
  return ids.map((id) => ({ id, read: () => replay(agent, program, id).catch(unreadable) }));
}

/** Its own list of conversations has only one project's. */
async function idsOfOpencode(idPrefix: string, program: string): Promise<string[]> {
  const args = ['db', `select id from session where id glob '${idPrefix}*' order by id limit 100`, '--format', 'json'];
  const output = await inEmptyFolder((workingDirectory) => outputOf(program, args, { workingDirectory }));
  return asObjects(JSON.parse(output)).map(({ id }) => String(id));
}

async function idsOfCopilot(idPrefix: string): Promise<string[]> {
  const folder = join(process.env.COPILOT_HOME || join(homedir(), '.copilot'), 'session-state');
  const ids = existsSync(folder) ? await readdir(folder) : [];
  return ids.filter((id) => id.startsWith(idPrefix) && existsSync(join(folder, id, 'events.jsonl')));
}

/** Both reopen a conversation from any folder, and then load nothing from its own. They are sent no prompt. */
function replay(agent: AgentName, executable: string, sessionId: string): Promise<Update[]> {
  return inEmptyFolder(async (workingDirectory) => {
    const adapter = adapterFor(agent, { executable, trustWorkspace: false });
    const command = new Command(adapter, { workingDirectory, sessionId, resume: true });
    return command.history().finally(() => command.stop());
  });
}
