import type { JsonObject } from '@activecli/events';
import { parseObject } from '@activecli/events/wire';
import { ActiveCliError, type SpawnOptions } from '@activecli/session';
import type { JoinedFile, StoredTranscript } from '@activecli/session/adapter';
import { changeFiles } from './change-files.js';
import type { FileChange } from './change-through-spawner.js';
import { Projects } from './projects.js';
import { CLAUDE_ROWS, linesOf, METADATA, rowsIn } from './rows.js';
import { isOutput, OUTPUTS, outputChanges, relocate, ToolOutputs } from './tool-outputs.js';

/** One file of the conversation, in one project's folder. */
interface Copy {
  readonly path: string;
  readonly bytes: Buffer;
  /** A subagent's `.meta.json`. */
  readonly metadata: JsonObject | null;
}

/** Joins a conversation's local files to the store's, and leaves one copy of it, where the CLI looks first. */
export async function restore(transcript: StoredTranscript, options: SpawnOptions): Promise<void> {
  const { sessionId } = options;
  if (sessionId === null) return;
  if (!/^[\w-]+$/.test(sessionId)) {
    if (transcript.files.length === 0) return;
    throw new ActiveCliError('invalid_option', `"${sessionId}" is no id of Claude Code's.`);
  }
  try {
    const restorer = new Restorer(sessionId, transcript, await Projects.on(await transcript.disk()), options);
    await (options.resume ? restorer.restore() : restorer.freeId());
  } catch (cause) {
    if (cause instanceof ActiveCliError) throw cause;
    const message = `Conversation ${sessionId} could not be restored where Claude Code runs: ${(cause as Error).message}`;
    throw new ActiveCliError('store_failed', message, { cause });
  }
}

class Restorer {
  readonly #id: string;
  readonly #transcript: StoredTranscript;
  readonly #projects: Projects;
  readonly #options: SpawnOptions;

  constructor(id: string, transcript: StoredTranscript, projects: Projects, options: SpawnOptions) {
    this.#id = id;
    this.#transcript = transcript;
    this.#projects = projects;
    this.#options = options;
  }

  async restore(): Promise<void> {
    const copies = await this.#readCopies();
    await this.#joinOutputs([...copies.values()].flat());
    const { files } = this.#transcript;
    const changes = await outputChanges(files, this.#projects, this.#pathOf('', ''));
    const names = new Set([...files.filter((file) => !isOutput(file)).map(({ name }) => name), ...copies.keys()]);
    // The main file goes last, so that it never names a file that is yet to come.
    for (const name of [...names].sort().reverse()) changes.push(...(await this.#join(name, copies.get(name) ?? [])));
    await changeFiles(changes, this.#options);
  }

  /** A first turn that was cut short can leave a file with no message. The CLI neither resumes it nor takes its id. */
  async freeId(): Promise<void> {
    const copy = await this.#read(this.#pathOf('', '.jsonl'), false);
    if (copy === null || rowsIn(copy.bytes.toString()).some((row) => CLAUDE_ROWS.keyOf(row) !== null)) return;
    await this.#keepAside(copy);
    await changeFiles([{ action: 'remove', path: copy.path }], this.#options);
  }

  /** By the name in the store, each file's copies. That in the present folder comes first. */
  async #readCopies(): Promise<Map<string, Copy[]>> {
    const { disk } = this.#projects;
    const copies = new Map<string, Copy[]>();
    for (const folder of await this.#projects.foldersWith(this.#id)) {
      const stem = disk.path.join(folder, this.#id);
      const further = await disk.find(stem, ['*.jsonl']);
      const named = further.map(
        (path) => [this.#projects.nameOf(stem, path).slice(0, -'.jsonl'.length), path] as const,
      );
      for (const [name, path] of [['', `${stem}.jsonl`] as const, ...named]) {
        const copy = isOutput({ name, rows: [] }) ? null : await this.#read(path, name !== '');
        if (copy !== null) copies.set(name, [...(copies.get(name) ?? []), copy]);
      }
    }
    return copies;
  }

  async #read(path: string, hasMetadata: boolean): Promise<Copy | null> {
    const bytes = await this.#projects.read(path);
    const metadata = hasMetadata ? await this.#projects.read(path.replace(/jsonl$/, 'meta.json')) : null;
    return bytes && { path, bytes, metadata: metadata && parseObject(metadata.toString().trim()) };
  }

  async #joinOutputs(copies: readonly Copy[]): Promise<void> {
    const outputs = new ToolOutputs(this.#id, this.#transcript.files);
    for (const copy of copies) {
      for (const { name, rows } of await outputs.namedIn(copy.bytes.toString(), this.#projects)) {
        const stored = this.#transcript.files.find((file) => file.name === name)?.rows ?? [];
        await this.#transcript.join({ name, rows: [...stored, ...rows], keepAside: () => this.#keepAside(copy) });
      }
    }
  }

  /** The first copy becomes the only one. The others are joined before it, so that it gets what they add. */
  async #join(name: string, copies: readonly Copy[]): Promise<FileChange[]> {
    const [first, ...others] = copies;
    for (const other of others) await this.#joinCopy(name, other);
    const { rows, missing } = await this.#joinCopy(name, first);
    const { path: paths } = this.#projects.disk;
    const path = this.#pathOf(name, '.jsonl');
    const toBytes = (lines: string): Buffer =>
      Buffer.from(relocate(lines, this.#transcript.files, this.#pathOf(OUTPUTS, ''), paths.sep));
    const changes: FileChange[] = [];
    const metadata = rows.findLast(({ type }) => type === METADATA);
    const added = linesOf(missing ?? rows);
    if (metadata !== undefined && (added !== '' || first?.path !== path || first.metadata === null)) {
      const bytes = Buffer.from(JSON.stringify({ ...metadata, type: undefined }));
      changes.push({ action: 'write', path: this.#pathOf(name, '.meta.json'), bytes });
    }
    const kept = missing === null ? undefined : first;
    // A crash may have cut the last line short.
    const lines = kept === undefined || kept.bytes.length === 0 || kept.bytes.at(-1) === 0x0a ? added : `\n${added}`;
    if (kept?.path !== path) changes.push({ action: 'write', path, bytes: toBytes(`${kept?.bytes ?? ''}${lines}`) });
    else if (lines !== '') changes.push({ action: 'append', path, bytes: toBytes(lines) });
    const moved = copies.filter((copy) => copy.path !== path);
    return [...changes, ...moved.map((copy): FileChange => ({ action: 'remove', path: copy.path }))];
  }

  async #joinCopy(name: string, copy: Copy | undefined): Promise<JoinedFile> {
    const stored = this.#transcript.files.find((file) => file.name === name)?.rows ?? [];
    if (copy === undefined) return { name, rows: stored, missing: null };
    const rows = rowsIn(copy.bytes.toString());
    if (copy.metadata !== null && !stored.some(({ type }) => type === METADATA)) {
      rows.push({ ...copy.metadata, type: METADATA });
    }
    return this.#transcript.join({ name, rows, keepAside: () => this.#keepAside(copy) });
  }

  /** The CLI removes old conversations from `projects`, so the copy goes beside that folder. */
  async #keepAside({ path, bytes }: Copy): Promise<string> {
    const { disk, root } = this.#projects;
    const name = `${disk.path.basename(path, '.jsonl')}-${crypto.randomUUID().slice(0, 8)}.jsonl`;
    const aside = disk.path.join(root, '..', 'activecli-kept', name);
    await changeFiles([{ action: 'write', path: aside, bytes }], this.#options);
    return aside;
  }

  #pathOf(name: string, ending: string): string {
    return this.#projects.disk.path.join(this.#projects.present, this.#id, name) + ending;
  }
}
