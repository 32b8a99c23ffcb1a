import { type Log, type LogError, readLog } from '@activecli/events';
import { asObjects, messageOf } from '@activecli/events/wire';
import { programOf } from '../../agents/adapter.js';
import { inEmptyFolder } from '../../agents/empty-folder.js';
import { outputOf } from '../../agents/output-of.js';
import { chooseById } from '../../log/sources.js';
import type { RunOptions } from '../options.js';

/**
 * Has opencode itself read a conversation, for a Node that can't read its database.
 *
 * @param idPrefix - Holds only letters, digits, _ and -.
 * @param reason - Why the database was not read here.
 */
export async function exportFromOpencode(idPrefix: string, options: RunOptions, reason: LogError): Promise<Log> {
  const program = programOf((options.agent === 'opencode' && options.executable) || 'opencode');
  const run = (...args: string[]): Promise<string> =>
    inEmptyFolder((workingDirectory) => outputOf(program, args, { workingDirectory })).catch((cause: unknown) => {
      throw new Error(`${reason.message} opencode could not read it either: ${messageOf(cause)}`, { cause });
    });
  // Its own list of conversations has only one project's.
  const rows = await run(
    'db',
    `select id from session where id glob '${idPrefix}*' order by id limit 100`,
    '--format',
    'json',
  );
  const { id } = chooseById(
    idPrefix,
    asObjects(JSON.parse(rows)).map((row) => ({ id: String(row.id) })),
  );
  return readLog(await run('export', id), { name: id });
}
