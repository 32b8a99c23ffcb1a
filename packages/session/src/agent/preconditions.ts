import type { Connection } from '../adapter/adapter.js';
import type { Capabilities } from '../adapter/capabilities.js';
import { ActiveCliError, unsupported } from '../errors.js';
import type { ModeState } from '../modes/mode-state.js';
import type { PermissionMode } from '../modes/permission-mode.js';
import { nameOfRule, restrictionsOf } from '../options/rules.js';
import type { SpawnOptions } from '../options/spawn-options.js';
import type { TurnRequest } from '../queue/turn-state.js';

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

/** @throws `unsupported` for a compaction, or an output schema, that this process can't run. */
export function refuseUnsupportedTurn(
  agent: string,
  { prompt, output, isCompaction }: TurnRequest,
  capabilities: Capabilities,
  connection: Connection,
): void {
  if (isCompaction && !capabilities.compact) throw unsupported(agent, 'compact a conversation');
  if ((output !== undefined && !capabilities.output) || connection.canRun?.(prompt) === false) {
    throw unsupported(agent, 'take this output schema');
  }
}

/** @throws `mode_unavailable` unless the CLI has confirmed the mode. */
export function requireMode(agent: string, modes: ModeState, mode: PermissionMode | null): void {
  if (modes.serves(mode)) return;
  const actual = modes.reported ?? 'one that ActiveCli does not know';
  const message = `${agent} is not in mode ${mode} but in ${actual}, so the prompt was not sent. Choose another mode, or check that the model and the CLI's settings allow this one.`;
  throw new ActiveCliError('mode_unavailable', message);
}
