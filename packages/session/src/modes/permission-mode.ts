/** How much a session may do without asking. The set is closed, and each mode is one instance: compare with `===`. */
export class PermissionMode {
  /** Propose, never edit. */
  static readonly PLAN: PermissionMode = new PermissionMode('plan');
  /** Ask before every edit. */
  static readonly ASK_BEFORE_EDIT: PermissionMode = new PermissionMode('ask_before_edit');
  /** Edits go through; other tools still ask. */
  static readonly AUTO_EDIT: PermissionMode = new PermissionMode('auto_edit');
  /** The agent decides for itself. */
  static readonly AUTO: PermissionMode = new PermissionMode('auto');
  /** Ask for nothing. */
  static readonly BYPASS: PermissionMode = new PermissionMode('bypass');

  /** The mode's name, with underscores. */
  readonly name: string;

  private constructor(name: string) {
    this.name = name;
    Object.freeze(this);
  }

  /** The mode with that name, written with hyphens or underscores, or `null`. */
  static named(name: string | undefined | null): PermissionMode | null {
    if (typeof name !== 'string') return null;
    return MODES.find((mode) => mode.name === name.replaceAll('-', '_')) ?? null;
  }

  /** The mode's name. */
  toString(): string {
    return this.name;
  }
}

/** From the tightest to the loosest. */
export const MODES: readonly PermissionMode[] = [
  PermissionMode.PLAN,
  PermissionMode.ASK_BEFORE_EDIT,
  PermissionMode.AUTO_EDIT,
  PermissionMode.AUTO,
  PermissionMode.BYPASS,
];

export function isTighter(mode: PermissionMode, than: PermissionMode): boolean {
  return MODES.indexOf(mode) < MODES.indexOf(than);
}
