import type { PlatformPath } from 'node:path';

/** What is at a path. */
export interface DiskEntry {
  /** The absolute path, with its links followed. */
  readonly realPath: string;
  /** What the path leads to. `other` is a device, a pipe or a socket. */
  readonly type: 'file' | 'folder' | 'other';
  /** A file's size in bytes. */
  readonly size: number;
}

/** The file system and the environment that the CLI has. A relative path starts at the working directory. */
export interface AgentDisk {
  /** The rules of its paths. */
  readonly path: PlatformPath;
  /** A variable of the environment that the host chose for the CLI. An empty one is `undefined`. */
  variable(name: string): Promise<string | undefined>;
  /** What is at a path; `null` if nothing is, or if it can't be reached. */
  lookUp(path: string): Promise<DiskEntry | null>;
  /** The bytes of a path that `lookUp` has shown to be a file; `null` if it can't be read. */
  read(path: string): Promise<Uint8Array | null>;
  /**
   * The sorted paths below a folder whose names match a glob, in any case. `*` is the only wildcard. Links are listed
   * but not followed, and `.git` and `node_modules` are passed over.
   *
   * @param depth - How many levels to search. Default: all.
   */
  find(folder: string, globs: readonly string[], depth?: number): Promise<string[]>;
  /** Makes a folder with these files, by name, which lasts as long as the process. A name that ends in `/` is a folder. */
  makeTempFolder(files: Readonly<Record<string, string>>): Promise<string>;
  /** Writes a file in a folder that `makeTempFolder` gave. Rejects if it can't. */
  write(path: string, text: string): Promise<void>;
}

/** A disk, as the process that owns it sees it. */
export interface OwnedDisk extends AgentDisk {
  /** Frees what a later use can get again. */
  rest(): Promise<void>;
  /** Removes the temporary folders. Never rejects. */
  close(): Promise<void>;
}

/** Folders that hold no file of the project's own, and many of others. */
export const UNSEARCHED: readonly string[] = ['.git', 'node_modules'];
