import { isObject } from '@activecli/events/wire';
import { invalidOption, type OptionRule } from '@activecli/session/adapter';

/** A store must be able to keep a stale writer out, which one for the Claude Agent SDK can't. */
export const STORE_RULE: OptionRule = [
  'an object with open and load, as fileStore and postgresStore give',
  (store) => isObject(store) && typeof store.open === 'function' && typeof store.load === 'function',
];

/** @throws `invalid_option` if one of the named options is left out, which `checkOptions` allows. */
export function requireOptions<Options>(owner: string, options: Options, names: readonly (keyof Options)[]): void {
  const missing = names.find((name) => options[name] === undefined);
  if (missing !== undefined) throw invalidOption(`${owner} needs the option "${String(missing)}".`);
}
