import type { JsonObject } from '@activecli/events';
import { asObjects } from '@activecli/events/wire';
import { ActiveCliError, type SpawnOptions } from '@activecli/session';
import type { StoredTranscript } from '@activecli/session/adapter';
import { Projects } from './projects.js';
import { OUTPUTS, ToolOutputs } from './tool-outputs.js';

/** Gives the conversation's id, and the name of a subagent's file within it. */
const TRANSCRIPT_PATH = /^.*\/projects\/[^/]+\/([^/]+?)(?:\/(.+))?\.jsonl$/;

/** Passes the rows that the CLI stores on to the host's store, each after the large outputs that it names. */
export class Mirror {
  readonly #transcript: StoredTranscript;
  readonly #options: SpawnOptions;
  /** By conversation, since a process can move to another id. */
  readonly #outputs = new Map<string, ToolOutputs>();
  #projects: Promise<Projects> | undefined;
  #saving: Promise<void> = Promise.resolve();
  #onRewind: (() => void) | undefined;

  constructor(transcript: StoredTranscript, options: SpawnOptions) {
    this.#transcript = transcript;
    this.#options = options;
  }

  /** Takes a `transcript_mirror` line. */
  onFrame(frame: JsonObject): void {
    const path = String(frame.filePath);
    const [, id, name = ''] = TRANSCRIPT_PATH.exec(path.replaceAll('\\', '/')) ?? [];
    if (id === undefined) throw new ActiveCliError('store_failed', `${path} is no conversation's file.`);
    const rows = asObjects(frame.entries);
    this.#saving = this.#saving.then(async () => {
      await this.#saveOutputs(id, JSON.stringify(rows));
      this.#transcript.save(id, { name, rows });
    });
    this.#transcript.waitFor(this.#saving);
    if (name === '' && rows.some(({ rewound }) => rewound === true)) this.#onRewind?.();
  }

  /** Resolves once the CLI has mirrored another rewind, which it does a moment after it confirms one. */
  nextRewind(): Promise<void> {
    return new Promise((resolve) => {
      this.#onRewind = resolve;
    });
  }

  async #saveOutputs(id: string, text: string): Promise<void> {
    if (!text.includes(OUTPUTS)) return;
    const stored = id === this.#options.sessionId ? this.#transcript.files : [];
    const outputs = this.#outputs.get(id) ?? new ToolOutputs(id, stored);
    this.#outputs.set(id, outputs);
    this.#projects ??= this.#transcript.disk().then(Projects.on);
    for (const file of await outputs.namedIn(text, await this.#projects)) this.#transcript.save(id, file);
  }
}
