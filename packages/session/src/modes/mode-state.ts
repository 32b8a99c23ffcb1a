import { isTighter, PermissionMode, tightest } from './permission-mode.js';
import { WorkOwners } from './work-owners.js';

/** The mode for work under a limit. If its own mode is not known, the limit can't make it run unasked. */
export function limitedMode(own: PermissionMode | null, limit: PermissionMode): PermissionMode | null {
  return tightest(own ?? PermissionMode.ASK_BEFORE_EDIT, limit);
}

/** What the host chose for one process and for each of its prompts, beside what that process reports. */
export class ModeState {
  /** `null` before the first report, and when the CLI names a mode outside the set. */
  reported: PermissionMode | null = null;
  /** The conversation's present mode. `null` leaves everything to the CLI's own rules. */
  chosen: PermissionMode | null;
  readonly #owners = new WorkOwners();
  /** A mode that the host chose for the rest of the running turn only. */
  #forTurn: { readonly mode: PermissionMode; readonly promptId: string | null } | null = null;

  constructor(chosen: PermissionMode | null) {
    this.chosen = chosen;
  }

  /** The mode that the CLI is meant to be in. */
  get intended(): PermissionMode | null {
    return this.#forTurn?.mode ?? this.chosen;
  }

  /** The loosest mode that any call gets. A CLI may tighten itself, but can't loosen what was chosen. */
  get enforced(): PermissionMode | null {
    return this.intended && tightest(this.intended, this.reported);
  }

  /** The mode for the work of one prompt, or of an unknown one. */
  enforcedFor(promptId: string | null): PermissionMode | null {
    const { enforced } = this;
    if (enforced === null || this.#forTurn?.promptId === promptId) return enforced;
    return tightest(enforced, this.#owners.modeOf(promptId));
  }

  /** The one of these prompts whose work has the tightest mode. */
  tightestOf(promptIds: readonly string[]): string | null {
    const modes = promptIds.map((promptId) => this.#owners.modeOf(promptId));
    return promptIds[modes.indexOf(tightest(...modes))] ?? null;
  }

  /** Whether a prompt for that mode may be written now. */
  serves(mode: PermissionMode | null): boolean {
    return mode === null || (mode === this.reported && mode === this.chosen);
  }

  canSwitchInPlace(mode: PermissionMode, hasBackgroundTasks: boolean): boolean {
    const { chosen, reported } = this;
    if (reported === null || [mode, reported, chosen].includes(PermissionMode.BYPASS)) return false;
    // A background command makes no call that a tighter mode could refuse.
    return !hasBackgroundTasks || !(isTighter(mode, reported) || chosen === null || isTighter(mode, chosen));
  }

  beginPrompt(promptId: string, mode: PermissionMode | null, hasEarlierWork: boolean): void {
    this.chosen = mode;
    this.#owners.add(promptId, mode ?? this.reported, hasEarlierWork);
  }

  /** Records a mode that the host chose during a turn for that prompt, or between turns. */
  choose(mode: PermissionMode, scope: 'turn' | 'conversation', promptId: string | null): void {
    this.#forTurn = scope === 'turn' ? { mode, promptId } : null;
    if (scope === 'turn') return;
    this.chosen = mode;
    this.#owners.replaceMode(promptId, mode);
  }

  endTurn(): void {
    this.#forTurn = null;
  }

  /**
   * Puts all work so far under a mode, though never one looser than its own.
   * @returns Whether that is tighter than before.
   */
  limit(mode: PermissionMode): boolean {
    const { intended, reported } = this;
    this.#owners.limitAll(mode);
    this.chosen = limitedMode(this.#owners.latestMode, mode);
    if (this.#forTurn !== null && isTighter(mode, this.#forTurn.mode)) this.#forTurn = null;
    // A chosen mode is tighter than the CLI's own of the same name.
    if (intended === null) return reported === null || !isTighter(reported, mode);
    // After an approved plan, the CLI and its commands are still in the mode of that turn.
    return isTighter(mode, intended) || isTighter(mode, reported ?? intended);
  }
}
