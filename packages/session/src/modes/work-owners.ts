import { type PermissionMode, tightest } from './permission-mode.js';

interface Owner {
  /** The mode that the prompt ran in. */
  mode: PermissionMode | null;
  /** The latest mode that the host has since applied to running work. */
  limit: PermissionMode | null;
}

/** Remembers the mode of each prompt of one process, for the work that outlives its turn. */
export class WorkOwners {
  readonly #byPromptId = new Map<string | null, Owner>();
  /** The prompts since the process was last known to have no background work, the latest last. */
  #mayHaveWork: Owner[] = [];

  /** The latest prompt's own mode. */
  get latestMode(): PermissionMode | null {
    return this.#mayHaveWork.at(-1)?.mode ?? null;
  }

  add(promptId: string, mode: PermissionMode | null, hasEarlierWork: boolean): void {
    const owner = { mode, limit: null };
    this.#byPromptId.set(promptId, owner);
    if (hasEarlierWork) this.#mayHaveWork.push(owner);
    else this.#mayHaveWork = [owner];
  }

  /** The mode for a prompt's work. For an unknown prompt, it is the tightest of those that may have any. */
  modeOf(promptId: string | null): PermissionMode | null {
    const known = this.#byPromptId.get(promptId);
    const owners = known === undefined ? this.#mayHaveWork : [known];
    return owners.reduce((found: PermissionMode | null, { mode, limit }) => tightest(found, mode, limit), null);
  }

  /** Gives a prompt the mode that the host chose for it while it ran, as by approving its plan. */
  replaceMode(promptId: string | null, mode: PermissionMode): void {
    Object.assign(this.#byPromptId.get(promptId) ?? {}, { mode, limit: null });
  }

  limitAll(limit: PermissionMode): void {
    for (const owner of this.#byPromptId.values()) owner.limit = limit;
  }
}
