import { setTimeout as sleep } from 'node:timers/promises';
import type { JsonObject, ToolCallUpdate, Update } from '@activecli/events';
import { geminiToolNameIn } from '@activecli/events/acp';
import { asObject, asString } from '@activecli/events/wire';
import { type AgentDisk, quote } from '@activecli/session/adapter';

/** The pauses before each look for a call, which may be stored just after it is reported. */
const PAUSES_MS: readonly number[] = [0, 20, 80, 400, 1500];

/** The chat that Gemini CLI stores. It holds what the protocol's messages leave out: inputs, exit codes and refusals. */
export class StoredChat {
  readonly #disk: AgentDisk;
  readonly #home: string;
  #path: string | undefined;

  constructor(disk: AgentDisk, home: string) {
    this.#disk = disk;
    this.#home = home;
  }

  /** The whole conversation; `null` if its chat can't be found. */
  async history(sessionId: string): Promise<Update[] | null> {
    const bytes = await this.#read(sessionId);
    return bytes && updatesIn(bytes);
  }

  /** For the update that calls a command completed, a notification of how it really went. */
  lookUp({ method, params }: JsonObject): Promise<JsonObject | null> | null {
    const { sessionId, update } = asObject(params);
    const { sessionUpdate, status, toolCallId } = asObject(update);
    const isEnd = method === 'session/update' && sessionUpdate === 'tool_call_update' && status === 'completed';
    if (!isEnd || typeof toolCallId !== 'string' || !toolCallId.startsWith('run_shell_command')) return null;
    return this.#find(asString(sessionId) ?? '', toolCallId, true).then((call) => {
      if (call?.detail?.type !== 'command') return null;
      const ending = {
        status: call.status === 'succeeded' ? 'completed' : call.status,
        exitCode: call.detail.exitCode,
      };
      return { jsonrpc: '2.0', method: '_activecli/command', params: { sessionId, toolCallId, ...ending } };
    });
  }

  /** A script that removes the chats of these sessions, where there are any. */
  removalOf(sessionIds: readonly (string | null)[]): string {
    const folder = quote(this.#disk.path.join(this.#home, 'tmp'));
    const removals = sessionIds.flatMap((id) =>
      id === null
        ? []
        : `for chat in ${folder}/*/chats/session-*-${quote(id.slice(0, 8))}.jsonl; do grep -qF ${quote(`"sessionId":"${id}"`)} "$chat" && rm "$chat"; done`,
    );
    return ['set +f', ...removals].join('\n');
  }

  /** The input of a call that is about to run; `null` if it can't be found. */
  async inputOf(sessionId: string, id: string): Promise<JsonObject | null> {
    return (await this.#find(sessionId, id, false))?.input ?? null;
  }

  async #find(sessionId: string, id: string, mustHaveEnded: boolean): Promise<ToolCallUpdate | null> {
    for (const pause of PAUSES_MS) {
      await sleep(pause, null, { ref: false });
      const bytes = await this.#read(sessionId);
      const mark = bytes?.lastIndexOf(`{"id":${JSON.stringify(id)},"name":"${geminiToolNameIn(id)}","args"`) ?? -1;
      if (bytes === null || (mark === -1 && mustHaveEnded)) return null;
      if (mark === -1) continue;
      // A message is written again, on a line of its own, whenever one of its calls changes.
      const end = bytes.indexOf('\n', mark);
      const updates = end === -1 ? [] : await updatesIn(bytes.subarray(bytes.lastIndexOf('\n', mark) + 1, end));
      const call = updates.filter((update) => update.type === 'tool_call').find((update) => update.id === id);
      if (call !== undefined && (call.status !== 'pending' || !mustHaveEnded)) return call;
    }
    return null;
  }

  async #read(sessionId: string): Promise<Buffer | null> {
    const disk = this.#disk;
    const name = `session-*-${sessionId.slice(0, 8)}.jsonl`;
    const paths =
      this.#path === undefined ? await disk.find(disk.path.join(this.#home, 'tmp'), [name], 3) : [this.#path];
    for (const path of paths.toReversed()) {
      const read = (await disk.lookUp(path))?.type === 'file' ? await disk.read(path) : null;
      const bytes = read && Buffer.from(read.buffer, read.byteOffset, read.length);
      if (!bytes?.includes(`"sessionId":"${sessionId}"`)) continue;
      this.#path = path;
      return bytes;
    }
    return null;
  }
}

/** The log readers are imported only by a host that comes to need them. */
async function updatesIn(bytes: Uint8Array): Promise<Update[]> {
  const { readLog, readUpdates } = await import('@activecli/events');
  const updates: Update[] = [];
  for await (const update of readUpdates(readLog(bytes))) updates.push(update);
  return updates;
}
