import { readdir, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import {
  type Decoder,
  type DecodingAdapter,
  type JsonObject,
  LogError,
  readUpdates,
  type Update,
} from '@activecli/events';
import { readLogFile, type StoredSession } from '@activecli/events/node';
import { agentNameOf, isUpdate } from '@activecli/events/wire';
import type { Adapter } from '@activecli/session';
import { UsageError } from '../exit.js';
import type { Screen } from '../terminal/screen.js';

/** A stored conversation of any agent, built in or not. */
export type Stored = Omit<StoredSession, 'agent'> & { readonly agent: string };

export type StoredFile = Pick<Stored, 'id' | 'path'>;

/** The types with which saved updates begin. */
const OPENING_TYPES: readonly unknown[] = ['prompt', 'mode', 'notice'];
const LOG_ENDING = /\.jsonl(\.gz|\.zst)?$/;

/** The logs of the agent whose module `--adapter` names. */
export class AdapterLogs {
  readonly #adapter: Adapter;

  constructor(adapter: Adapter) {
    this.#adapter = adapter;
  }

  /** `null` with no `--adapter`. */
  static async of({ adapter: specifier }: { readonly adapter?: string }, screen: Screen): Promise<AdapterLogs | null> {
    if (specifier === undefined) return null;
    const adapter = await (await import('../agents/adapter-module.js')).loadAdapter(specifier);
    if (!adapter.createDecoder)
      screen.warn(`${adapter.name} has no createDecoder, so only the built-in formats are read.`);
    return new AdapterLogs(adapter);
  }

  /** The adapter as `summarize` takes it; `undefined` if it has no decoder. */
  get decoding(): DecodingAdapter | undefined {
    const adapter = this.#adapter;
    if (adapter.createDecoder === undefined) return undefined;
    return { name: adapter.name, createDecoder: () => orSavedUpdates(adapter.createDecoder?.()) };
  }

  get hasFolder(): boolean {
    return this.#adapter.logFolder !== undefined;
  }

  /** The id and the file of each stored conversation. */
  async files(): Promise<StoredFile[]> {
    const { name, logFolder } = this.#adapter;
    if (logFolder === undefined) {
      throw new UsageError(
        `${name} has no logFolder, so its stored conversations can't be found. Name a file instead.`,
      );
    }
    const folder = resolve(logFolder.replace(/^~(?=$|[\\/])/, () => homedir()));
    const names = await readdir(folder, { recursive: true }).catch((error: NodeJS.ErrnoException) => {
      if (error.code === 'ENOENT') return [];
      throw error;
    });
    const logs = names.filter((each) => LOG_ENDING.test(each)).sort();
    return logs.map((each) => ({ id: basename(each).replace(LOG_ENDING, ''), path: join(folder, each) }));
  }

  /** The stored conversations, latest first. One that can't be read is given to `onError`, and left out. */
  async list(onError: (error: LogError) => void): Promise<Stored[]> {
    const sessions: Stored[] = [];
    for (const file of await this.files()) {
      try {
        sessions.push({ ...file, ...(await this.#outlineOf(file.path)) });
      } catch (error) {
        if (!(error instanceof LogError)) throw error;
        onError(error);
      }
    }
    const timeOf = ({ lastMessageAt, updatedAt }: Stored): number => Number(lastMessageAt ?? updatedAt);
    return sessions.sort((a, b) => timeOf(b) - timeOf(a));
  }

  async #outlineOf(path: string): Promise<Omit<Stored, 'id' | 'path'>> {
    let firstPrompt: string | null = null;
    let startedAt: Date | null = null;
    let lastMessageAt: Date | null = null;
    for await (const update of readUpdates(readLogFile(path), { decoder: this.decoding?.createDecoder() })) {
      if (update.type === 'prompt') firstPrompt ??= update.text;
      if (update.time !== undefined) lastMessageAt = new Date(update.time);
      startedAt ??= lastMessageAt;
    }
    const [agent, { mtime: updatedAt }] = [agentNameOf(this.#adapter.name), await stat(path)];
    return { agent, cwd: null, title: null, firstPrompt, startedAt, lastMessageAt, updatedAt, subagentFiles: [] };
  }
}

/** `run --updates` saves the same for every agent, so such a log needs no decoder, and a CLI's would find nothing in it. */
function orSavedUpdates(decoder: Decoder | undefined): Decoder {
  let isSaved: boolean | undefined;
  return {
    decode(entry: JsonObject): readonly Update[] {
      isSaved ??= isUpdate(entry) && OPENING_TYPES.includes(entry.type);
      if (!isSaved) return decoder?.decode(entry) ?? [];
      return isUpdate(entry) ? [entry as unknown as Update] : [];
    },
    end: () => decoder?.end?.() ?? [],
  };
}
