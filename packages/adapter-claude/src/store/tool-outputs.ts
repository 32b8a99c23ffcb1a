import type { JsonObject } from '@activecli/events';
import { projectFolderNameOf } from '@activecli/events/claude';
import { asString } from '@activecli/events/wire';
import type { TranscriptFile } from '@activecli/session';
import type { FileChange } from './change-through-spawner.js';
import type { Projects } from './projects.js';

/**
 * The CLI's folder for output that is too large for the transcript, which tells the model its path. In a store, the file
 * of this name lists each path that the folder has had, and `tool-results/<name>` holds one output in parts.
 */
export const OUTPUTS = 'tool-results';

const FORMAT_VERSION = 1;
const PART_BYTES = 1024 * 1024;

/** In JSON text: a project's folder, a conversation's id, and a file or folder of output. */
const MENTION = /projects(?:\/|\\\\)([\w-]+)(?:\/|\\\\)([\w-]+)(?:\/|\\\\)tool-results(?:\/|\\\\)(\w(?:[\w.@+-]*\w)?)/g;
const STORABLE_NAME = /^\w[\w.@+-]*(?:\/\w[\w.@+-]*)*$/;

export function isOutput({ name }: TranscriptFile): boolean {
  return name === OUTPUTS || name.startsWith(`${OUTPUTS}/`);
}

/** Finds the large outputs that one conversation names and its store lacks. */
export class ToolOutputs {
  readonly #sessionId: string;
  readonly #names: Set<string>;
  readonly #folders: Set<string>;

  constructor(sessionId: string, stored: readonly TranscriptFile[]) {
    this.#sessionId = sessionId;
    this.#names = new Set(stored.map(({ name }) => name));
    this.#folders = new Set(foldersIn(stored));
  }

  /** What to add to the store for some JSON text of the conversation. Each output is given once. */
  async namedIn(text: string, projects: Projects): Promise<TranscriptFile[]> {
    const { disk, present, root } = projects;
    const files: TranscriptFile[] = [];
    const mentions = new Map([...text.matchAll(MENTION)].map((match) => [match[0], match]));
    for (const [, project = '', id = '', name = ''] of mentions.values()) {
      // A fork names the outputs of its source. Those of other projects are not the model's to read.
      if (id !== this.#sessionId && disk.path.join(root, projectFolderNameOf(project)) !== present) continue;
      const folder = disk.path.join(root, project, id, OUTPUTS);
      if (this.#folders.has(folder) && this.#names.has(`${OUTPUTS}/${name}`)) continue;
      const paths = await filesAt(projects, folder, name);
      if (paths.length > 0 && !this.#folders.has(folder)) {
        this.#folders.add(folder);
        files.push({ name: OUTPUTS, rows: [{ type: 'output_folder', version: FORMAT_VERSION, path: folder }] });
      }
      for (const path of paths) {
        const stored = `${OUTPUTS}/${projects.nameOf(folder, path)}`;
        const bytes = this.#names.has(stored) || !STORABLE_NAME.test(stored) ? null : await projects.read(path);
        if (bytes === null) continue;
        this.#names.add(stored);
        files.push({ name: stored, rows: partsOf(bytes) });
      }
    }
    return files;
  }
}

/** Writes the stored outputs that a conversation's folder lacks. */
export async function outputChanges(
  files: readonly TranscriptFile[],
  { disk }: Projects,
  conversationFolder: string,
): Promise<FileChange[]> {
  const outputs = files.filter(isOutput);
  const version = outputs.flatMap(({ rows }) => rows).find((row) => row.version !== FORMAT_VERSION)?.version;
  if (version !== undefined) {
    throw new Error(
      `Its tool output has format ${version}, and this release reads ${FORMAT_VERSION}. Upgrade ActiveCli.`,
    );
  }
  if (outputs.length === 0) return [];
  const present = new Set(await disk.find(disk.path.join(conversationFolder, OUTPUTS), ['*']));
  return outputs.flatMap(({ name, rows }): FileChange[] => {
    const path = disk.path.join(conversationFolder, name);
    return name === OUTPUTS || present.has(path) ? [] : [{ action: 'write', path, bytes: bytesOf(rows) }];
  });
}

/** Makes a transcript's lines name the outputs where they now are. What the model itself wrote stays as it is. */
export function relocate(lines: string, files: readonly TranscriptFile[], folder: string, sep: string): string {
  const inJson = (path: string): string => JSON.stringify(path).slice(1, -1);
  const earlier = foldersIn(files).filter((path) => path !== folder);
  if (earlier.length === 0) return lines;
  // In one pass, since one path may end in another.
  const choices = [folder, ...earlier].map((path) => inJson(path).replace(/[^\w/]/g, '\\$&'));
  const pattern = new RegExp(`(?:${choices.join('|')})(?:/|\\\\\\\\)`, 'g');
  const move = (line: string): string =>
    line.includes('"role":"assistant"') ? line : line.replace(pattern, () => inJson(folder + sep));
  return lines.split('\n').map(move).join('\n');
}

function foldersIn(files: readonly TranscriptFile[]): string[] {
  return files.find(({ name }) => name === OUTPUTS)?.rows.flatMap(({ path }) => asString(path) ?? []) ?? [];
}

/** The file of that name, or those below the folder of that name. A link could lead anywhere, and is left out. */
async function filesAt({ disk }: Projects, folder: string, name: string): Promise<string[]> {
  const path = disk.path.join(folder, name);
  const [parent, entry] = await Promise.all([disk.lookUp(folder), disk.lookUp(path)]);
  if (parent === null || entry === null) return [];
  const paths = entry.type === 'folder' ? await disk.find(path, ['*']) : [path];
  const entries = await Promise.all(paths.map((each) => disk.lookUp(each)));
  return paths.filter((each, index) => {
    const unlinked = disk.path.join(parent.realPath, disk.path.relative(folder, each));
    return entries[index]?.type === 'file' && entries[index].realPath === unlinked;
  });
}

function partsOf(bytes: Buffer): JsonObject[] {
  return Array.from({ length: Math.max(1, Math.ceil(bytes.length / PART_BYTES)) }, (_, index) => {
    const base64 = bytes.toString('base64', index * PART_BYTES, (index + 1) * PART_BYTES);
    return { type: 'output_part', version: FORMAT_VERSION, index, base64 };
  });
}

/** A store that was sent an append twice may hold its parts twice. */
function bytesOf(rows: readonly JsonObject[]): Buffer {
  const parts = new Map(rows.map(({ index, base64 }) => [index, String(base64)]));
  return Buffer.concat([...parts.values()].map((part) => Buffer.from(part, 'base64')));
}
