import type { PermissionMode } from './permission-mode.js';

/** Decides whether a running CLI can serve a mode as it stands. `Session.requiresRestartFor` asks this for you. */
export class ModeChange {
  readonly #liveMode: PermissionMode | null;

  constructor(liveMode: PermissionMode | null) {
    this.#liveMode = liveMode;
  }

  /** False if no mode is requested. True if the live mode differs or is unknown. */
  requiresRestart(requested: PermissionMode | null | undefined): boolean {
    return requested !== null && requested !== undefined && requested !== this.#liveMode;
  }
}
