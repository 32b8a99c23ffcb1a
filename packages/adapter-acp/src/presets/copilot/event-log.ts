import { asObject, parseObject } from '@activecli/events/wire';
import { type AgentDisk, quote } from '@activecli/session/adapter';

/** The record that Copilot CLI keeps of each conversation's events. */
export class EventLog {
  readonly #disk: AgentDisk;
  readonly #home: string;
  #known = { size: 0, isWaiting: false };

  constructor(disk: AgentDisk, home: string) {
    this.#disk = disk;
    this.#home = home;
  }

  /** The folder with all that it keeps of a conversation. */
  folderOf(sessionId: string): string {
    return this.#disk.path.join(this.#home, 'session-state', sessionId);
  }

  /** A script that removes the folder of a conversation that has had no event. */
  removalOf(sessionId: string | null): string {
    if (sessionId === null || !/^[\w-]+$/.test(sessionId)) return '';
    const folder = quote(this.folderOf(sessionId));
    return `[ -s ${folder}/events.jsonl ] || rm -rf ${folder}`;
  }

  /** Whether the latest turn has a permission request with no answer. The file is read again only once it has grown. */
  async awaitsAnswer(sessionId: string): Promise<boolean> {
    const path = this.#disk.path.join(this.folderOf(sessionId), 'events.jsonl');
    const entry = await this.#disk.lookUp(path);
    if (entry?.type !== 'file') return false;
    if (entry.size !== this.#known.size) {
      this.#known = { size: entry.size, isWaiting: hasOpenRequest((await this.#disk.read(path)) ?? new Uint8Array()) };
    }
    return this.#known.isWaiting;
  }
}

function hasOpenRequest({ buffer, byteOffset, length }: Uint8Array): boolean {
  const bytes = Buffer.from(buffer, byteOffset, length);
  const turn = bytes.toString('utf8', Math.max(0, bytes.lastIndexOf('\n{"type":"user.message"')));
  const open = new Set<unknown>();
  for (const [line, step] of turn.matchAll(/^\{"type":"permission\.(requested|completed)".*/gm)) {
    const { requestId } = asObject(parseObject(line)?.data);
    if (step === 'requested') open.add(requestId);
    else open.delete(requestId);
  }
  return open.size > 0;
}
