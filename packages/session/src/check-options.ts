import { checkOptions as check, type OptionRules } from '@activecli/events/wire';
import { invalidOption } from './errors.js';

/**
 * Checks options against a rule for each. An option that is `undefined` passes, and no message shows a value.
 *
 * @param owner - What takes the options, such as `ClaudeAdapter`.
 * @throws `invalid_option` for a value of the wrong form, and for an option that has no rule.
 */
export function checkOptions<Options extends object>(
  owner: string,
  options: Options,
  rules: OptionRules<Options>,
): void {
  check(owner, options, rules, invalidOption);
}
