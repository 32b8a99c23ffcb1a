import type { Capabilities } from '../adapter/capabilities.js';
import { unsupported } from '../errors.js';
import { nameOfRule, restrictionsOf } from '../options/rules.js';
import type { SpawnOptions } from '../options/spawn-options.js';

/** @throws `unsupported` for an option that an agent with these capabilities would not be held to. */
export function refuseUnsupportedOptions(agent: string, options: SpawnOptions, capabilities: Capabilities): void {
  const { rules, hostTools, budget, price } = options;
  const [readRule] = restrictionsOf(rules, 'read');
  if (readRule !== undefined && !capabilities.readRules) {
    throw unsupported(agent, `be held to the rule ${nameOfRule(readRule)}, since it reads without asking`);
  }
  if (hostTools !== null && !capabilities.hostTools) throw unsupported(agent, 'be given hostTools');
  if (budget !== null && price === null && !capabilities.cost) {
    throw unsupported(agent, 'tell what its calls cost, so its budget needs the option price, such as listPrice');
  }
}
