import { messageOf } from '@activecli/events/wire';
import type { Adapter } from '../adapter/adapter.js';
import { ActiveCliError } from '../errors.js';
import type { SpawnOptions } from '../options/spawn-options.js';
import type { OwnedDisk } from '../workspace/agent-disk.js';
import { LocalDisk } from '../workspace/local-disk.js';
import { isUnseen } from '../workspace/path-check.js';
import { ShellDisk } from '../workspace/shell-disk.js';
import { Workspace } from '../workspace/workspace.js';

/** Shows an adapter the workspace of one process before it starts, and keeps the disk for as long as it runs. */
export class Inspection {
  readonly #adapter: Adapter;
  readonly #options: SpawnOptions;
  #disk: OwnedDisk | null = null;
  #workspace: Workspace | null = null;
  #isClosed = false;

  constructor(adapter: Adapter, options: SpawnOptions) {
    this.#adapter = adapter;
    this.#options = options;
  }

  /** What was left out of the workspace, in words for a person; `null` if nothing was. */
  get notice(): string | null {
    return this.#workspace?.notice ?? null;
  }

  /** `null` until `run` has opened it. */
  get workspace(): Workspace | null {
    return this.#workspace;
  }

  /** Resolves with the adapter's findings. */
  async run(): Promise<unknown> {
    const [adapter, options] = [this.#adapter, this.#options];
    const { spawner, workingDirectory } = options;
    try {
      const isElsewhere = spawner !== null && (spawner.remote !== undefined || isUnseen(options));
      const disk = isElsewhere ? new ShellDisk(spawner, options) : new LocalDisk(options);
      this.#disk = disk;
      if (this.#isClosed) await disk.close();
      this.#workspace = await Workspace.open(disk, options, adapter.additionalDirectories ?? []);
      if (this.#workspace !== null) return await adapter.inspect?.(this.#workspace);
    } catch (cause) {
      if (cause instanceof ActiveCliError) throw cause;
      const message = `${adapter.name} was not started, since ${workingDirectory} could not be looked at: ${messageOf(cause)}`;
      throw new ActiveCliError('spawn_failed', message, { cause });
    }
    const message = `The working directory ${workingDirectory} does not exist. Create it, or choose another.`;
    throw new ActiveCliError('spawn_failed', message);
  }

  /** For when the handshake is over. */
  async rest(): Promise<void> {
    await this.#disk?.rest();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    const tidy = async (): Promise<void> => this.#workspace?.onProcessGone?.();
    await Promise.allSettled([tidy(), this.#disk?.close()]);
  }
}
