import { ActiveCliError } from '@activecli/session';
import { decideByKind } from '../matrix.js';
import { checkMode, type WidgetMode } from '../modes.js';
import { mergePolicy, type PermissionPolicy } from '../policy.js';

export interface Rules {
  readonly mode: WidgetMode;
  readonly policy: PermissionPolicy;
}

/** @throws `invalid_option` for an unknown mode or a misspelt policy. */
export function layRules(base: Rules, mode: WidgetMode = base.mode, policy?: Partial<PermissionPolicy> | null): Rules {
  try {
    return { mode: checkMode(mode), policy: mergePolicy(base.policy, policy) };
  } catch (cause) {
    throw new ActiveCliError('invalid_option', (cause as Error).message, { cause });
  }
}

export function allowsCommands({ mode, policy }: Rules): boolean {
  return decideByKind('execute', mode, policy).action === 'allow';
}
