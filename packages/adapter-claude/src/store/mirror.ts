import type { JsonObject } from '@activecli/events';
import { asObjects } from '@activecli/events/wire';
import { ActiveCliError } from '@activecli/session';
import type { Transcript } from '../controls/transcript.js';
import type { RunningCli } from '../protocol/running-cli.js';

/** Gives the conversation's id, and the name of a subagent's file within it. */
const TRANSCRIPT_PATH = /^.*\/projects\/[^/]+\/([^/]+?)(?:\/(.+))?\.jsonl$/;

/** Passes the rows that the CLI stores on to the host's store. */
export class Mirror {
  readonly #cli: RunningCli;
  /** The frames that wait for the rows before them to be saved. */
  #waiting: JsonObject[] | null = [];

  constructor(cli: RunningCli) {
    this.#cli = cli;
  }

  /** The CLI mirrors only new rows, so a resumed conversation that the store lacks is saved whole first. */
  async start(transcript: Transcript): Promise<void> {
    const { options, transcript: stored } = this.#cli.host;
    if (stored?.files.length === 0 && options.resume && !options.fork) {
      for (const { path, bytes } of await transcript.read()) {
        const { readRowsOf } = await import('../controls/history.js');
        const rows = (await readRowsOf(bytes)).map(({ raw }) => raw);
        this.#save(
          path,
          rows.filter(({ type }) => !/^api-request(-shape|-blob)?$/.test(String(type))),
        );
      }
    }
    const waiting = this.#waiting ?? [];
    this.#waiting = null;
    for (const frame of waiting) this.onFrame(frame);
  }

  /** Takes a `transcript_mirror` line. */
  onFrame(frame: JsonObject): void {
    if (this.#waiting === null) this.#save(String(frame.filePath), asObjects(frame.entries));
    else this.#waiting.push(frame);
  }

  #save(path: string, rows: readonly JsonObject[]): void {
    const [, conversationId, name = ''] = TRANSCRIPT_PATH.exec(path.replaceAll('\\', '/')) ?? [];
    if (conversationId === undefined) throw new ActiveCliError('store_failed', `${path} is no conversation's file.`);
    this.#cli.host.transcript?.save(conversationId, { name, rows });
  }
}
