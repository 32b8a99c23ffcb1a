import type { PermissionMode } from '../modes/permission-mode.js';
import type { ProcessParts } from './process-parts.js';

/** Changes the mode of a live process: between prompts, or for the work that is under way. */
export class ModeSwitcher {
  readonly #agent: ProcessParts;
  /** Settles once the CLI has followed the latest `limit`, or is gone. */
  #limiting: Promise<unknown> | null = null;

  constructor(agent: ProcessParts) {
    this.#agent = agent;
  }

  /** Brings the process into a mode for the next prompt, if that can be done in place. @returns Whether it is in it. */
  async trySwitch(mode: PermissionMode | null): Promise<boolean> {
    const agent = this.#agent;
    const { modes } = agent;
    if (this.#limiting !== null) await this.#limiting;
    if (mode === null || modes.serves(mode)) return true;
    if (!modes.canSwitchInPlace(mode, agent.hasBackgroundTasks)) return false;
    try {
      await agent.call('change mode', (connection) => connection.switchMode?.(mode));
    } catch {
      return false;
    }
    if (modes.reported === mode) modes.chosen = mode;
    return modes.serves(mode);
  }

  /** Holds the work under way to a mode from its next tool call, and ends what can't be held to it. */
  limit(mode: PermissionMode): void {
    const agent = this.#agent;
    const { modes, turns } = agent;
    const hasWork = turns.current !== null || agent.hasBackgroundTasks;
    // An idle process may be about to begin a turn of its own, so it is switched too if that can be done.
    if (!turns.hasPrompted || !(hasWork || agent.connection?.switchModeNow)) return;
    const isTighter = modes.limit(mode);
    const target = modes.intended ?? mode;
    agent.permissions.denyForbidden();
    if (isTighter) agent.commands.stopAll();
    else if (target === modes.reported) return;
    const switching = agent.call('change mode', (connection) => connection.switchModeNow?.(target));
    this.#limiting = switching.catch(() => (isTighter ? agent.channel.stop() : undefined));
  }
}
