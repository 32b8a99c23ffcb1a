import type { Capabilities, Command, SpawnOptionsInit } from '@activecli/session';
import { expect } from 'vitest';
import type { ConformanceFixture } from './fixture.js';
import { NotChecked } from './not-checked.js';
import { codeOf } from './turns.js';

/** Whether the agent has a capability. Some agents tell only when they start. */
export async function claims(command: Command, capability: keyof Capabilities): Promise<boolean> {
  await command.start();
  return command.capabilities[capability];
}

/** Whether the agent lacks a capability, in which case the attempt to use it must reject with `unsupported`. */
export async function refuses(
  { command, report }: ConformanceFixture,
  capability: keyof Capabilities,
  attempt: () => PromiseLike<unknown>,
): Promise<boolean> {
  if (await claims(command, capability)) return false;
  const outcome = await attempt().then(() => 'it resolved', codeOf);
  expect(outcome, `what comes of ${capability}, which the adapter does not claim`).toBe('unsupported');
  report.refused(capability);
  return true;
}

/** Whether the agent lacks a capability, in which case a conversation with the options that need it must be refused. */
export async function refusesOptions(
  fixture: ConformanceFixture,
  capability: keyof Capabilities,
  options: SpawnOptionsInit,
): Promise<boolean> {
  if (await claims(fixture.command, capability)) return false;
  const isRefused = (await refusalOf(fixture, () => fixture.newCommand(options))) !== null;
  expect(isRefused, `whether it refuses what needs ${capability}, which it does not claim`).toBe(true);
  fixture.report.refused(`what needs ${capability}`);
  return true;
}

/** Skips the check if the adapter refuses a conversation, as it may where no capability says otherwise. */
export async function skipIfRefused(fixture: ConformanceFixture, open: () => Command): Promise<void> {
  const refusal = await refusalOf(fixture, open);
  if (refusal !== null) throw new NotChecked(`the adapter refuses it: ${refusal}`);
}

/** Sends a prompt. Gives the message of an `unsupported`, which must come before the model has the prompt. */
async function refusalOf(fixture: ConformanceFixture, open: () => Command): Promise<string | null> {
  const [word, calls] = [fixture.word(), fixture.model.requests.length];
  try {
    await open().send(`Hello, ${word}.`);
    return null;
  } catch (error) {
    if (codeOf(error) !== 'unsupported') throw error;
    expect(fixture.timesSent(word, calls), 'how often the model was sent a prompt that was refused').toBe(0);
    return (error as Error).message;
  }
}
