import { homedir } from 'node:os';
import { projectFolderNameOf } from '@activecli/events/claude';
import type { AgentDisk } from '@activecli/session/adapter';

/** The folder in which the CLI keeps conversations, with a folder in it for each working directory. */
export class Projects {
  readonly disk: AgentDisk;
  /** The absolute path, spelt as the CLI spells it. */
  readonly root: string;
  /** The folder for the present working directory. */
  readonly present: string;

  constructor(disk: AgentDisk, root: string, present: string) {
    this.disk = disk;
    this.root = root;
    this.present = present;
  }

  static async on(disk: AgentDisk): Promise<Projects> {
    const { join, resolve, sep } = disk.path;
    const [config, home, here] = await Promise.all([
      disk.variable('CLAUDE_CONFIG_DIR'),
      disk.variable(sep === '\\' ? 'USERPROFILE' : 'HOME'),
      disk.lookUp('.'),
    ]);
    if (here === null) throw new Error('The working directory is gone.');
    const root = resolve(here.realPath, config ?? join(home ?? homedir(), '.claude'), 'projects');
    return new Projects(disk, root, join(root, projectFolderNameOf(here.realPath)));
  }

  /** The folders that have a conversation's main file, the present one first. */
  async foldersWith(sessionId: string): Promise<string[]> {
    const { dirname, join } = this.disk.path;
    const name = `${sessionId}.jsonl`;
    const found = await this.disk.find(this.root, [name], 2);
    const others = found.map(dirname).filter((folder) => folder !== this.present && folder !== this.root);
    // The search follows no link, and the present folder may be one.
    const own = await this.disk.lookUp(join(this.present, name));
    if (own === null) return others;
    const copies = await Promise.all(others.map((folder) => this.disk.lookUp(join(folder, name))));
    return [this.present, ...others.filter((_, index) => copies[index]?.realPath !== own.realPath)];
  }

  /** `null` if there is no such file. One that can't be read must not pass for that, or it would be written over. */
  async read(path: string): Promise<Buffer | null> {
    const bytes = await this.disk.read(path);
    if (bytes !== null) return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    if ((await this.disk.lookUp(path))?.type === 'file') throw new Error(`${path} can't be read.`);
    return null;
  }

  /** The route from a folder down to a path, as a store names files. */
  nameOf(folder: string, path: string): string {
    return this.disk.path.relative(folder, path).replaceAll(this.disk.path.sep, '/');
  }
}
