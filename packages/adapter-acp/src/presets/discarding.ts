import type { Workspace } from '@activecli/session/adapter';
import type { Extension } from '../agent-profile.js';

/**
 * For a process that only describes an agent which can't delete a session: removes its files once the process is gone.
 * @param removalOf - Gives the script that does so. The id is `null` if no session opened.
 */
export function discarding(workspace: Workspace, removalOf: (sessionId: string | null) => string): Extension {
  let opened: string | null = null;
  workspace.onProcessGone = (): Promise<void> => workspace.tidy(removalOf(opened));
  return {
    async onOpen(sessionId: string): Promise<void> {
      opened = sessionId;
    },
  };
}
