import { isTighter, PermissionMode } from './permission-mode.js';

/** What the host chose for one process, beside what that process reports. */
export class ModeState {
  /** `null` before the first report, and when the CLI names a mode outside the set. */
  reported: PermissionMode | null = null;
  /** `null` leaves everything to the CLI's own rules. */
  chosen: PermissionMode | null;

  constructor(chosen: PermissionMode | null) {
    this.chosen = chosen;
  }

  /** The mode that the gate holds to. A CLI may tighten itself, but can't loosen what was chosen. */
  get enforced(): PermissionMode | null {
    const { chosen, reported } = this;
    return chosen !== null && reported !== null && isTighter(reported, chosen) ? reported : chosen;
  }

  /** Whether a prompt for that mode may be written now. */
  serves(mode: PermissionMode | null): boolean {
    return mode === null || (mode === this.reported && mode === this.chosen);
  }

  canSwitchInPlace(mode: PermissionMode, hasBackgroundTasks: boolean): boolean {
    const { chosen, reported } = this;
    if (reported === null || [mode, reported, chosen].includes(PermissionMode.BYPASS)) return false;
    // A background task may date from any earlier mode, and would go on under it.
    return !hasBackgroundTasks || !(isTighter(mode, reported) || chosen === null || isTighter(mode, chosen));
  }
}
