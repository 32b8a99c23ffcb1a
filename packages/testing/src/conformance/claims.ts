import type { Capabilities, Command } from '@activecli/session';
import { expect } from 'vitest';
import { codeOf } from './turns.js';

/** Whether the agent has a capability. Some agents tell only when they start. */
export async function claims(command: Command, capability: keyof Capabilities): Promise<boolean> {
  await command.start();
  return command.capabilities[capability];
}

/** Whether the agent lacks a capability, in which case the attempt to use it must reject with `unsupported`. */
export async function refuses(
  command: Command,
  capability: keyof Capabilities,
  attempt: () => PromiseLike<unknown>,
): Promise<boolean> {
  if (await claims(command, capability)) return false;
  const outcome = await attempt().then(() => 'it resolved', codeOf);
  expect(outcome, `what comes of ${capability}, which the adapter does not claim`).toBe('unsupported');
  return true;
}
