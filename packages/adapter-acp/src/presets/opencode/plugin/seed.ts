import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import type { JsonObject } from '@activecli/events';
import type { HistoryMessage } from '@activecli/session/adapter';
import type { Session } from './opencode.js';

const NO_TOKENS = { input: 0, output: 0, reasoning: 0, cache: { read: 0, write: 0 } };

/** Stores messages in a session that has none. `opencode import` is its one way to store a reply, and runs nothing. */
export async function seed(session: Session, messages: readonly HistoryMessage[]): Promise<void> {
  // The plugin's own folder is removed with the process, even if that is killed.
  const file = fileURLToPath(new URL('history.json', import.meta.url));
  await writeFile(file, JSON.stringify({ info: session, messages: storedFormOf(session, messages) }));
  // It begins an npm install, and exits with its lock held. The next opencode would wait a minute for that lock.
  const apart = { XDG_STATE_HOME: dirname(file), npm_config_offline: 'true' };
  const options = { cwd: session.directory, env: { ...process.env, ...apart, OPENCODE_PURE: '1' } };
  const importing = promisify(execFile)(process.execPath, ['import', file], options);
  importing.child.stdin?.end();
  const { stdout, stderr } = await importing.finally(() => rm(file));
  if (!stdout.includes(session.id)) throw new Error(`${stdout}${stderr}`);
}

function storedFormOf(session: Session, messages: readonly HistoryMessage[]): JsonObject[] {
  const { id: sessionID, directory, agent = 'build' } = session;
  const model = { providerID: session.model?.providerID ?? '', modelID: session.model?.id ?? '' };
  // opencode orders messages by time and by id, and both must come before those of the first prompt.
  const start = Date.now() - messages.length - 1;
  let parentID = idOf('msg', start);
  return messages.map((message, index) => {
    const created = start + index + 1;
    const id = idOf('msg', created);
    const parts = [{ id: idOf('prt', created), sessionID, messageID: id, ...partOf(message, created) }];
    if (message.role === 'user') {
      parentID = id;
      return { info: { id, sessionID, agent, role: 'user', time: { created }, model }, parts };
    }
    const finish = message.role === 'tool' ? 'tool-calls' : 'stop';
    const reply = { role: 'assistant', time: { created, completed: created }, parentID, finish, ...model };
    const unused = { mode: agent, path: { cwd: directory, root: directory }, cost: 0, tokens: NO_TOKENS };
    return { info: { id, sessionID, agent, ...reply, ...unused }, parts };
  });
}

function partOf(message: HistoryMessage, time: number): JsonObject {
  if (message.role !== 'tool') return { type: 'text', text: message.text };
  const { id, name: tool, input, output, isError } = message;
  const ending = isError
    ? { status: 'error', error: output }
    : { status: 'completed', output, title: tool, metadata: {} };
  return { type: 'tool', callID: id, tool, state: { ...ending, input, time: { start: time, end: time } } };
}

/** An id of opencode's begins with the last 36 bits of its time, and a count. */
function idOf(prefix: string, time: number): string {
  return `${prefix}_${(time % 2 ** 36).toString(16).padStart(9, '0')}000${randomBytes(7).toString('hex')}`;
}
