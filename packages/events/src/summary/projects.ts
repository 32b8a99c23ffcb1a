import type { Digest, LoggedSession } from './digest.js';
import { NO_ID } from './ids.js';
import type { ModelCall } from './model-call.js';

/** Where a conversation took place. */
export type Place = Pick<ModelCall, 'project' | 'repository'>;

/** Claude Code and Gemini CLI make their worktrees inside the repository's main folder. */
const INNER_WORKTREE = /[\\/]\.(claude|gemini)[\\/]worktrees[\\/].*/;
const ANY_WORKTREE = /worktrees?[\\/]/i;
const NOWHERE: Place = { project: null };

/** Knows each conversation's folder, and which folders the logs show to be of one repository. */
export class Projects {
  /** By a conversation's id, the earliest record that names its folder. A subagent may work elsewhere. */
  readonly #beginnings = new Map<string, LoggedSession>();
  /** By a folder. What one log says of it holds for the logs that say nothing. */
  readonly #mainFolders = new Map<string, string>();
  readonly #repositoryIds = new Map<string, number>();
  /** By a repository's id, the folder that names it. */
  readonly #names = new Map<number, string>();

  constructor(digests: readonly Digest[]) {
    for (const { sessions } of digests) for (const session of sessions) this.#add(session);
  }

  #add(session: LoggedSession): void {
    const { id, project, mainFolder, repositoryId, openedAt } = session;
    if (project === null) return;
    const known = this.#beginnings.get(id);
    if (known === undefined || openedAt < known.openedAt) this.#beginnings.set(id, session);
    if (mainFolder !== null) this.#mainFolders.set(project, mainFolder);
    if (repositoryId === NO_ID) return;
    const folder = this.#mainFolderOf(project);
    const name = this.#names.get(repositoryId);
    this.#repositoryIds.set(folder, repositoryId);
    if (name === undefined || compareNames(folder, name) < 0) this.#names.set(repositoryId, folder);
  }

  /** Where a conversation began. */
  placeOf(sessionId: string): Place {
    const { project = null, repositoryId = NO_ID } = this.#beginnings.get(sessionId) ?? {};
    if (project === null) return NOWHERE;
    const folder = this.#mainFolderOf(project);
    const repository = this.#names.get(repositoryId || (this.#repositoryIds.get(folder) ?? NO_ID)) ?? folder;
    return repository === project ? { project } : { project, repository };
  }

  #mainFolderOf(project: string): string {
    return (this.#mainFolders.get(project) ?? project).replace(INNER_WORKTREE, '');
  }
}

/** Whether a place or its repository is one of these folders, is below one, or has one as its last name. */
export function isInProject({ project, repository }: Place, wanted: readonly string[]): boolean {
  const folders = [project, repository].flatMap((folder) => (folder ? withEndingSlash(folder) : []));
  return wanted.some((name) => {
    const path = withEndingSlash(name);
    return folders.some((folder) => folder.startsWith(path) || (!/[\\/]/.test(name) && folder.endsWith(`/${path}`)));
  });
}

function withEndingSlash(folder: string): string {
  return folder.replaceAll('\\', '/').replace(/\/?$/, '/');
}

/** No log says which of a repository's folders is the main one. It is most often the one with the shortest path. */
function compareNames(a: string, b: string): number {
  return Number(ANY_WORKTREE.test(a)) - Number(ANY_WORKTREE.test(b)) || a.length - b.length || (a < b ? -1 : 1);
}
