import { readdir } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { JsonObject } from '@activecli/events';
import { projectFolderNameOf } from '@activecli/events/claude';
import { asObject, asString } from '@activecli/events/wire';
import { ActiveCliError } from '@activecli/session';
import type { RunningCli } from '../protocol/running-cli.js';
import { localProjectsFolder, nullIfAbsent, readCliFile } from './cli-files.js';

/** The CLI stores its rows about 0.1 s after it prints them. */
const FLUSH_CHECKS = 40;
const FLUSH_CHECK_MS = 50;

interface LogFile {
  readonly path: string;
  readonly bytes: Buffer;
}

/** The stored conversation of one process. */
export class Transcript {
  readonly #cli: RunningCli;
  /** The id that the CLI last reported; `null` before its first turn. */
  #sessionId: string | null = null;
  /** The file, as the CLI last named it to a hook. */
  #namedPath: string | null = null;
  /** The `uuid` of the latest row that the CLI has printed. */
  #latestRow = '';
  /** The `uuid` of the running turn's prompt, which the CLI does not print. */
  #runningPrompt = '';

  constructor(cli: RunningCli) {
    this.#cli = cli;
  }

  /** Takes each line of the main conversation. */
  add(line: JsonObject): void {
    if (line.subtype === 'init' && typeof line.session_id === 'string') {
      if (this.#sessionId !== null && this.#sessionId !== line.session_id) this.#latestRow = '';
      this.#sessionId = line.session_id;
    }
    if (line.type === 'command_lifecycle' && line.state === 'started') this.#runningPrompt = String(line.command_uuid);
    else if (line.type === 'result') this.#runningPrompt = '';
    const isStored = line.type === 'assistant' ? asObject(line.message).model !== '<synthetic>' : line.type === 'user';
    if (isStored && typeof line.uuid === 'string' && !line.parent_tool_use_id && !line.isReplay)
      this.#latestRow = line.uuid;
  }

  onHook(input: JsonObject): void {
    this.#namedPath = asString(input.transcript_path) ?? this.#namedPath;
  }

  /** Waits until the file ends in a rewind, which a kill right after the CLI's reply would otherwise undo. */
  async awaitRewind(): Promise<void> {
    await this.#readFlushed((bytes) => bytes.lastIndexOf('"rewound":true') > bytes.lastIndexOf('"role":"assistant"'));
  }

  /** The conversation's file and its subagents' files. There are none before the first prompt. */
  async read(): Promise<LogFile[]> {
    const expected = [this.#latestRow, this.#runningPrompt];
    const file = await this.#readFlushed((bytes) => expected.every((uuid) => bytes.includes(uuid)));
    if (file !== null) return [file, ...(await this.#readSubagents(file.path))];
    if (this.#latestRow === '' && (this.#sessionId !== null || !this.#cli.host.options.resume)) return [];
    throw new ActiveCliError('session_not_found', `The transcript of conversation ${this.#id} could not be read.`);
  }

  /** Before its first turn a process has what it resumed, also if it is a fork. */
  get #id(): string | null {
    const { resume, sessionId } = this.#cli.host.options;
    return this.#sessionId ?? (resume ? sessionId : null);
  }

  async #readFlushed(isFlushed: (bytes: Buffer) => boolean): Promise<LogFile | null> {
    for (let checks = 1; this.#id !== null; checks++) {
      const file = await this.#readAsItIs(`${this.#id}.jsonl`);
      if (isFlushed(file?.bytes ?? Buffer.alloc(0)) || checks === FLUSH_CHECKS) return file;
      await setTimeout(FLUSH_CHECK_MS);
    }
    return null;
  }

  async #readAsItIs(name: string): Promise<LogFile | null> {
    const named = this.#namedPath?.endsWith(name) ? [this.#namedPath] : [];
    for (const path of [...named, ...(await this.#placesOf(name))]) {
      const bytes = await readCliFile(this.#cli, path);
      if (bytes !== null) return { path, bytes };
    }
    return null;
  }

  /** A conversation stays in the folder of the directory where it began, so the present one's is only the first place. */
  async #placesOf(name: string): Promise<string[]> {
    const { host, handshakeReply } = this.#cli;
    const { spawner, workingDirectory, env } = host.options;
    const folder = projectFolderNameOf(workingDirectory);
    const styles = asString(handshakeReply.user_output_styles_dir);
    if (spawner !== null) {
      const config = styles === null ? (env.CLAUDE_CONFIG_DIR ?? '~/.claude') : posix.dirname(styles);
      return [posix.join(config, 'projects', folder, name)];
    }
    const projects = localProjectsFolder(host.options);
    const others = (await readdir(projects).catch(nullIfAbsent)) ?? [];
    return [folder, ...others].map((candidate) => join(projects, candidate, name));
  }

  /** The CLI can't list a folder for its host, so these are left out where it runs elsewhere. */
  async #readSubagents(path: string): Promise<LogFile[]> {
    if (this.#cli.host.options.spawner !== null) return [];
    const folder = join(path.slice(0, -'.jsonl'.length), 'subagents');
    const names = (await readdir(folder, { recursive: true }).catch(nullIfAbsent)) ?? [];
    const files: LogFile[] = [];
    for (const name of names.filter((candidate) => /agent-[^/\\]*\.jsonl$/.test(candidate))) {
      const bytes = await readCliFile(this.#cli, join(folder, name));
      if (bytes !== null) files.push({ path: join(folder, name), bytes });
    }
    return files;
  }
}
