import { ActiveCliError, PermissionMode } from '@activecli/session';

const FLAGS: ReadonlyMap<PermissionMode, string> = new Map([
  [PermissionMode.PLAN, 'plan'],
  [PermissionMode.ASK_BEFORE_EDIT, 'default'],
  [PermissionMode.AUTO_EDIT, 'acceptEdits'],
  [PermissionMode.AUTO, 'auto'],
  [PermissionMode.BYPASS, 'bypassPermissions'],
]);

/** Translates between a `PermissionMode` and Claude Code's word for it. One table serves both directions. */
export class ClaudePermissionFlag {
  /** The value for `--permission-mode`. */
  forMode(mode: PermissionMode): string {
    const flag = FLAGS.get(mode);
    if (flag !== undefined) return flag;
    const message = `"${mode}" is not a PermissionMode. If it looks like one, @activecli/session is installed twice.`;
    throw new ActiveCliError('invalid_option', message);
  }

  /** The mode that the CLI means by a word, or `null` for one outside the five, such as `dontAsk`. */
  toMode(flag: string | undefined | null): PermissionMode | null {
    return [...FLAGS].find(([, word]) => word === flag)?.[0] ?? null;
  }
}

export const flags: ClaudePermissionFlag = new ClaudePermissionFlag();
