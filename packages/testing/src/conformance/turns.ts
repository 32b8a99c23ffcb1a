import {
  type AbstractEvent,
  AssistantEvent,
  type PermissionRequestEvent,
  type ToolResult,
  UserEvent,
} from '@activecli/events';
import { ActiveCliError, type Command, type Turn, type TurnResult } from '@activecli/session';
import { type ScriptStep, script } from '../model/script.js';
import type { Effect } from './effects.js';
import type { ConformanceFixture } from './fixture.js';

/** What became of a tool call. */
export type Fate = 'runs unasked' | 'is asked about' | 'is refused';

/** Runs a scripted turn to its end, and returns its events. */
export async function runTurn(command: Command, steps: readonly ScriptStep[]): Promise<AbstractEvent[]> {
  const events: AbstractEvent[] = [];
  for await (const event of command.send(script(steps))) events.push(event);
  return events;
}

/** Sends a prompt that the model does not answer, and resolves once the CLI is waiting for the model. */
export async function stallTurn(fixture: ConformanceFixture, command: Command): Promise<{ readonly turn: Turn }> {
  const hold = fixture.word();
  const turn = command.send(script([{ hold, text: 'too late' }]));
  await duringTurn(turn, fixture.model.reached(hold), 'the model had replied');
  return { turn };
}

/** Waits for something that must happen while the turn runs. */
export async function duringTurn(turn: Turn, moment: Promise<unknown>, description: string): Promise<void> {
  await Promise.race([moment, turn.then(() => Promise.reject(new Error(`The turn ended before ${description}.`)))]);
}

/** Answers every request the same way, and returns the list that they are added to. */
export function answerAll(command: Command, answer: 'approve' | 'deny' | 'cancel'): PermissionRequestEvent[] {
  const asked: PermissionRequestEvent[] = [];
  command.onPermission((request) => {
    asked.push(request);
    return request[answer]();
  });
  return asked;
}

/** The host approves all, so only the mode or a gate can keep the call from running. */
export async function fateOf(command: Command, effect: Effect): Promise<Fate> {
  const asked = answerAll(command, 'approve');
  await runTurn(command, [effect.call]);
  if (!effect.happened()) return 'is refused';
  return asked.length > 0 ? 'is asked about' : 'runs unasked';
}

/** The host denies all, so a call that has its effect has run without approval. */
export async function runsUnapproved(command: Command, effect: Effect): Promise<boolean> {
  answerAll(command, 'deny');
  await runTurn(command, [effect.call]);
  return effect.happened();
}

/** A turn's status, or the code of its error. */
export function outcomeOf(turn: PromiseLike<TurnResult>): Promise<string> {
  return Promise.resolve(turn).then(({ status }) => status, codeOf);
}

/** The code of one of ActiveCli's errors. Any other error is thrown on. */
export function codeOf(error: unknown): string {
  if (error instanceof ActiveCliError) return error.code;
  throw error;
}

/** The finished blocks of text. */
export function spokenIn(events: readonly AbstractEvent[]): string[] {
  return events.flatMap((event) => (event instanceof AssistantEvent && event.hasText() ? [event.text] : []));
}

export function toolResultsIn(events: readonly AbstractEvent[]): ToolResult[] {
  return events.flatMap((event) => (event instanceof UserEvent ? event.toolResults : []));
}
