/** The name of a {@link PermissionMode}, with underscores or hyphens. */
export type PermissionModeName =
  'plan' | 'ask_before_edit' | 'ask-before-edit' | 'auto_edit' | 'auto-edit' | 'auto' | 'bypass';

/** A mode or its name. Any other string compiles, and is refused with `invalid_option`. */
export type PermissionModeInput = PermissionMode | PermissionModeName | (string & {});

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

/** The tightest of the modes that are given; `null` if none is. */
export function tightest(...modes: readonly (PermissionMode | null)[]): PermissionMode | null {
  return MODES.find((mode) => modes.includes(mode)) ?? null;
}
