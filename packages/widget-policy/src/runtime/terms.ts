import { ActiveCliError, type Ruling } from '@activecli/session';
import { type Decision, decideByKind } from '../matrix.js';
import { checkMode, type WidgetMode } from '../modes.js';
import { mergePolicy, type PermissionPolicy } from '../policy.js';

/** The widget mode and the policy that a run is held to. */
export interface Terms {
  readonly mode: WidgetMode;
  readonly policy: PermissionPolicy;
}

/** @throws `invalid_option` for an unknown mode or a misspelt policy. */
export function layTerms(base: Terms, mode: WidgetMode = base.mode, policy?: Partial<PermissionPolicy> | null): Terms {
  try {
    return { mode: checkMode(mode), policy: mergePolicy(base.policy, policy) };
  } catch (cause) {
    throw new ActiveCliError('invalid_option', (cause as Error).message, { cause });
  }
}

/** The matrix, with what the host's `rules` say. An allow rule is the consent that a policy's `ask` wants. */
export function decideBy({ mode, policy }: Terms, kind: string, ruling: Ruling | undefined): Decision {
  const decision = decideByKind(kind, mode, policy);
  if (ruling === undefined) return decision;
  if (ruling.action === 'deny') return { ...decision, action: 'deny', reason: ruling.reason };
  if (decision.action === 'deny' || mode === 'plan' || mode === 'default') return decision;
  if (ruling.action === 'allow') return { ...decision, action: 'allow', reason: ruling.reason };
  return { ...decision, action: 'cancel', reason: `${ruling.reason} Nobody is there to approve it.` };
}

/** Which commands may run: 0 for none, 1 for those that an allow rule names, and 2 for all. */
export function reachOfCommands(terms: Terms, hasAllowRules: boolean): number {
  const allows = (ruling?: Ruling): boolean => decideBy(terms, 'execute', ruling).action === 'allow';
  return allows() ? 2 : Number(hasAllowRules && allows({ action: 'allow', reason: '' }));
}
