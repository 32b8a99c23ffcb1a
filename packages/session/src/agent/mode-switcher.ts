import type { ModeState } from '../modes/mode-state.js';
import type { PermissionMode } from '../modes/permission-mode.js';
import type { Link } from './link.js';
import type { TurnRunner } from './turn-runner.js';

/** Changes the mode of a live process: between prompts, or for the work that is under way. */
export class ModeSwitcher {
  readonly #link: Link;
  readonly #modes: ModeState;
  readonly #turns: TurnRunner;
  readonly #onLimited: (isTighter: boolean) => void;
  /** Settles once the CLI has followed the latest `limit`, or is gone. */
  #limiting: Promise<unknown> | null = null;

  /** @param onLimited - Ends what the limit forbids. Called before the CLI is told. */
  constructor(link: Link, modes: ModeState, turns: TurnRunner, onLimited: (isTighter: boolean) => void) {
    this.#link = link;
    this.#modes = modes;
    this.#turns = turns;
    this.#onLimited = onLimited;
  }

  /** Brings the process into a mode for the next prompt, if that can be done in place. @returns Whether it is in it. */
  async trySwitch(mode: PermissionMode | null): Promise<boolean> {
    const modes = this.#modes;
    if (this.#limiting !== null) await this.#limiting;
    if (mode === null || modes.serves(mode)) return true;
    if (!modes.canSwitchInPlace(mode, this.#turns.hasBackgroundTasks)) return false;
    try {
      await this.#link.call('change mode', (connection) => connection.switchMode?.(mode));
    } catch {
      return false;
    }
    if (modes.reported === mode) modes.chosen = mode;
    return modes.serves(mode);
  }

  /** Holds the work under way to a mode from its next tool call, and ends what can't be held to it. */
  limit(mode: PermissionMode): void {
    const [link, modes, turns] = [this.#link, this.#modes, this.#turns];
    const hasWork = turns.current !== null || turns.hasBackgroundTasks;
    // An idle process may be about to begin a turn of its own, so it is switched too if that can be done.
    if (!turns.hasPrompted || !(hasWork || link.connection?.switchModeNow)) return;
    const isTighter = modes.limit(mode);
    const target = modes.intended ?? mode;
    this.#onLimited(isTighter);
    if (!isTighter && target === modes.reported) return;
    const switching = link.call('change mode', (connection) => connection.switchModeNow?.(target));
    this.#limiting = switching.catch(() => (isTighter ? link.channel.stop() : undefined));
  }
}
